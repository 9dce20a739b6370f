import java.nio.file.Files;
import java.nio.file.Path;

import org.apache.sysds.api.DMLScript;
import org.apache.sysds.common.Types.ExecMode;
import org.apache.sysds.hops.OptimizerUtils;
import org.apache.sysds.runtime.controlprogram.Program;
import org.apache.sysds.runtime.controlprogram.context.SparkExecutionContext;
import org.apache.sysds.utils.Explain;
import org.apache.sysds.utils.Explain.ExplainType;

/**
 * Writes what {@code -explain runtime} would print, without running anything. The arguments come in fours: script,
 * cluster file, execution mode ({@code default} or {@code spark}) and output file. For each it prints the driver's
 * budget, the broadcast budget and the parallelism that SystemDS planned with.
 */
public final class CompilePlans {
  private static final int ARGUMENTS_PER_PLAN = 4;

  public static void main(String[] arguments) {
    if (arguments.length == 0 || arguments.length % ARGUMENTS_PER_PLAN != 0) {
      System.err.println("Usage: CompilePlans (SCRIPT CLUSTER default|spark OUTPUT)...");
      System.exit(2);
    }
    // Scratch paths would otherwise carry this process's id and this machine's address.
    DMLScript.setUUID("1_127.0.0.1");
    boolean allCompiled = true;
    for (int i = 0; i < arguments.length; i += ARGUMENTS_PER_PLAN) {
      Path output = Path.of(arguments[i + 3]);
      try {
        Files.writeString(output, explain(arguments[i], Cluster.read(arguments[i + 1]), arguments[i + 2]) + "\n");
        System.out.println(budgets() + " " + output);
      } catch (Exception failure) {
        System.err.println(output + ": " + innermostCause(failure));
        allCompiled = false;
      }
    }
    System.exit(allCompiled ? 0 : 1);
  }

  private static String explain(String script, Cluster cluster, String mode) throws Exception {
    cluster.makeCompilerTarget();
    if (mode.equals("spark")) DMLScript.setGlobalExecMode(ExecMode.SPARK);
    // As the launcher does: the compiler's flags depend on the execution mode.
    DMLScript.loadConfiguration(null);
    Program program = DatalessCompiler.compile(script);
    return Explain.display(program.getDMLProg(), program, ExplainType.RUNTIME, null);
  }

  private static String budgets() {
    boolean hasSpark = DMLScript.getGlobalExecMode() != ExecMode.SINGLE_NODE;
    return "budgets " + (long) OptimizerUtils.getLocalMemBudget()
        + " " + (hasSpark ? (long) SparkExecutionContext.getBroadcastMemoryBudget() : 0)
        + " " + (hasSpark ? SparkExecutionContext.getDefaultParallelism(false) : 1);
  }

  private static Throwable innermostCause(Throwable failure) {
    return failure.getCause() == null ? failure : innermostCause(failure.getCause());
  }
}
