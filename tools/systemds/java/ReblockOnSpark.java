import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.sysds.runtime.controlprogram.context.SparkExecutionContext;
import org.apache.sysds.runtime.instructions.spark.utils.RDDConverterUtils;
import org.apache.sysds.runtime.matrix.data.MatrixBlock;
import org.apache.sysds.runtime.matrix.data.MatrixIndexes;
import org.apache.sysds.runtime.meta.MatrixCharacteristics;

import scala.Tuple2;

/**
 * Runs SystemDS's own reblocks. Each line of the list is a file, its format, rows, columns, nnz, block size and mappers.
 * Prints for each the records that Spark shuffled, then every block's key and value as SystemDS writes them.
 */
public final class ReblockOnSpark {
  public static void main(String[] arguments) throws Exception {
    JavaSparkContext spark = SparkExecutionContext.getSparkContextStatic();
    AtomicLong records = new AtomicLong();
    spark.sc().addSparkListener(new SparkListener() {
      @Override
      public void onTaskEnd(SparkListenerTaskEnd end) {
        records.addAndGet(end.taskMetrics().shuffleWriteMetrics().recordsWritten());
      }
    });
    for (String job : Files.readAllLines(Path.of(arguments[0]))) {
      String[] fields = job.split("\t");
      MatrixCharacteristics size = new MatrixCharacteristics(
          Long.parseLong(fields[2]), Long.parseLong(fields[3]), Integer.parseInt(fields[5]), Long.parseLong(fields[4]));
      JavaPairRDD<LongWritable, Text> lines = dealt(spark, Files.readAllLines(Path.of(fields[0])), Integer.parseInt(fields[6]));
      JavaPairRDD<MatrixIndexes, MatrixBlock> blocks = fields[1].equals("csv")
          ? RDDConverterUtils.csvToBinaryBlock(spark, lines, size, false, ",", true, 0, Set.of())
          : RDDConverterUtils.textCellToBinaryBlock(spark, lines, size, true, null);
      List<String> written = blocks.map(ReblockOnSpark::hexOf).collect();
      spark.sc().listenerBus().waitUntilEmpty();
      System.out.println("result " + records.getAndSet(0) + " " + String.join(" ", written));
    }
    spark.stop();
  }

  /** Equal runs of lines, cut where Plancast cuts them. */
  private static JavaPairRDD<LongWritable, Text> dealt(JavaSparkContext spark, List<String> lines, int mappers) {
    List<List<String>> runs = new ArrayList<>();
    for (int mapper = 0; mapper < mappers; mapper++) runs.add(new ArrayList<>());
    for (int line = 0; line < lines.size(); line++) runs.get(line * mappers / lines.size()).add(lines.get(line));
    return spark.parallelize(runs, mappers).flatMap(List::iterator)
        .mapToPair(line -> new Tuple2<>(new LongWritable(), new Text(line)));
  }

  private static String hexOf(Tuple2<MatrixIndexes, MatrixBlock> block) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    DataOutputStream out = new DataOutputStream(bytes);
    block._1().write(out);
    block._2().write(out);
    return HexFormat.of().formatHex(bytes.toByteArray());
  }
}
