import org.apache.sysds.api.DMLScript;
import org.apache.sysds.common.Types.ExecMode;
import org.apache.sysds.resource.cost.CostEstimator;
import org.apache.sysds.runtime.controlprogram.Program;

/** Prints SystemDS's own estimate of each script in seconds, or why it gives none. */
public final class EstimateRuns {
  /** Takes a script, a cluster file and an execution mode, again and again. */
  public static void main(String[] arguments) throws Exception {
    for (int i = 0; i + 2 < arguments.length; i += 3) {
      try {
        Cluster cluster = Cluster.read(arguments[i + 1]);
        cluster.makeCompilerTarget();
        if (arguments[i + 2].equals("spark")) DMLScript.setGlobalExecMode(ExecMode.SPARK);
        Program program = DatalessCompiler.compile(arguments[i]);
        System.out.println("answer " + CostEstimator.estimateExecutionTime(program, cluster.driver(), cluster.worker()));
      } catch (Exception refusal) {
        System.out.println("answer " + refusal.toString().lines().findFirst().orElse(""));
      }
    }
  }
}
