import java.io.InputStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.deploy.history.EventLogFileReader$;
import org.apache.spark.scheduler.*;

/** Replays a log as the history server does, several times. Prints each round's milliseconds and ended tasks. */
public final class TimeReplay {
  public static void main(String[] arguments) throws Exception {
    Path path = new Path(arguments[0]);
    FileSystem files = FileSystem.getLocal(new Configuration()).getRaw();
    for (int round = 0; round < Integer.parseInt(arguments[1]); round++) {
      int[] tasks = {0};
      ReplayListenerBus bus = new ReplayListenerBus();
      bus.addListener(new SparkListener() {
        @Override
        public void onTaskEnd(SparkListenerTaskEnd end) {
          tasks[0]++;
        }
      });
      long startNs = System.nanoTime();
      try (InputStream input = EventLogFileReader$.MODULE$.openEventLog(path, files)) {
        bus.replay(input, arguments[0], false, ReplayListenerBus$.MODULE$.SELECT_ALL_FILTER());
      }
      System.out.println((System.nanoTime() - startNs) / 1e6 + " " + tasks[0]);
    }
  }
}
