import java.util.*;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.*;
import scala.Tuple2;

/** Ordinary Spark jobs. Arguments: the job, the folder of its data, and how many times the usual data to prepare. */
public final class Jobs {
  public static void main(String[] arguments) {
    String job = arguments[0], data = arguments[1];
    SparkSession spark = SparkSession.builder().appName(job).getOrCreate();
    spark.sparkContext().setLogLevel("ERROR");
    JavaSparkContext context = new JavaSparkContext(spark.sparkContext());
    if (job.startsWith("sql")) {
      for (String table : List.of("sales", "customers")) spark.read().parquet(data + "/" + table).createOrReplaceTempView(table);
    }
    switch (job) {
      case "prepare" -> prepare(spark, data, Long.parseLong(arguments[2]));
      case "tiny" -> spark.range(0, 100_000, 1, 4).groupBy(functions.expr("id % 7")).count().collectAsList();
      case "many-tasks" -> {
        for (int query = 0; query < 10; query++)
          discard(spark.range(0, 1_000_000, 1, 2000).groupBy(functions.expr("id % 1000")).count());
      }
      case "sql-aggregate" -> discard(spark.sql(
          "select region, product, count(distinct customer), sum(amount), max(note) from sales group by region, product"));
      case "sql-join" -> discard(spark.sql(
          "select segment, region, sum(amount) from sales join customers on customer = customers.id group by segment, region"));
      case "sql-window" -> discard(spark.sql(
          "select customer, amount, rank() over (partition by customer order by amount) from sales"));
      case "csv-to-parquet" -> spark.read().option("inferSchema", true).csv(data + "/events")
          .write().mode("overwrite").parquet(data + "/converted");
      case "word-count" -> context.textFile(data + "/text")
          .flatMap(line -> Arrays.asList(line.split(" ")).iterator())
          .mapToPair(word -> new Tuple2<>(word, 1)).reduceByKey(Integer::sum).count();
      case "gradient-descent" -> descend(context.textFile(data + "/events").map(Jobs::features).cache());
      case "sql-sort" -> spark.sql("select * from sales order by amount").write().mode("overwrite").parquet(data + "/sorted");
      case "sql-rollup" -> discard(spark.sql(
          "select region, product, percentile_approx(amount, 0.5) from sales where amount > (select avg(amount) from sales) "
              + "group by rollup (region, product)"));
      case "distinct-lines" -> context.textFile(data + "/events").map(line -> line.substring(0, 9)).distinct().sortBy(key -> key, true, 8).count();
      case "sql-lookup" -> discard(spark.sql(
          "select /*+ broadcast(customers) */ name, amount from sales join customers on customer = customers.id distribute by name"));
      case "sql-dedupe" -> discard(spark.table("sales").dropDuplicates("note"));
      case "sql-hot-join" -> discard(spark.sql(
          "select /*+ merge(customers) */ sha2(concat(name, note), 256) from (select if(product < 160, 7, customer) buyer, note from sales) "
              + "join customers on buyer = customers.id"));
      case "sql-top-sales" -> discard(spark.sql(
          "select *, sum(amount) over (partition by region, product order by note) from sales"));
      case "sql-lists" -> discard(spark.sql("select customer, sort_array(collect_list(note)) from sales group by customer"));
      case "sql-wide-lookup" -> discard(spark.sql(
          "select /*+ broadcast(wide) */ region, count(distinct tag) from sales "
              + "join (select id, repeat(name, 9) tag from customers) wide on customer = wide.id group by region"));
      case "sql-hash-join" -> discard(spark.sql(
          "select /*+ shuffle_hash(b) */ a.amount, b.amount from sales a join sales b on a.note = b.note where a.region < 25"));
      case "group-events" -> context.textFile(data + "/events")
          .mapToPair(line -> new Tuple2<>(line.substring(4, 9), line)).groupByKey().mapValues(lines -> String.join("", lines).length()).count();
      default -> throw new IllegalArgumentException(job);
    }
    spark.stop();
  }

  static void prepare(SparkSession spark, String data, long scale) {
    int files = (int) (8 * scale);
    spark.range(0, 8_000_000 * scale, 1, files).selectExpr("pmod(hash(id), " + 1_000_000 * scale + ") customer",
        "id % 50 region", "pmod(hash(id, 1), 200) product", "rand(1) * 100 amount", "hex(hash(id)) note").write().parquet(data + "/sales");
    spark.range(0, 1_000_000 * scale, 1, files).selectExpr("id", "id % 9 segment", "md5(string(id)) name").write().parquet(data + "/customers");
    spark.range(0, 2_500_000 * scale, 1, files).selectExpr("id % 2", "rand(1)", "rand(2)", "rand(3)", "rand(4)").write().csv(data + "/events");
    spark.range(0, 6_000_000 * scale, 1, files)
        .selectExpr("concat_ws(' ', transform(sequence(1, 10), n -> hex(pmod(hash(id, n), 50000))))").write().text(data + "/text");
  }

  static void discard(Dataset<Row> rows) {
    rows.write().format("noop").mode("overwrite").save();
  }

  static double[] features(String line) {
    return Arrays.stream(line.split(",")).mapToDouble(Double::parseDouble).toArray();
  }

  static void descend(JavaRDD<double[]> rows) {
    double weight = 0;
    for (int iteration = 0; iteration < 12; iteration++) {
      double current = weight;
      weight -= 1e-7 * rows.map(row -> {
        double gradient = 0;
        for (int column = 1; column < row.length; column++) gradient += (Math.tanh(current + row[column]) - row[0]) * row[column];
        return gradient;
      }).reduce(Double::sum);
    }
  }
}
