package io.staffa.spark;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.table.Table;
import io.staffa.testdata.Dataset;
import io.staffa.writer.StaffaWriter;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Files that the Java writer makes for Spark to read, and sessions whose settings touch no other test. */
final class ReadFixtures {
    private ReadFixtures() {}

    static SparkSession newSession() {
        SparkSession session = LocalSpark.SPARK.newSession();
        session.conf().set("spark.sql.session.timeZone", "UTC");
        session.conf().set("spark.sql.datetime.java8API.enabled", true);
        return session;
    }

    /** Returns one that compiles nothing, which for small queries is much the faster. */
    static SparkSession interpretingSession() {
        SparkSession session = newSession();
        session.conf().set("spark.sql.codegen.wholeStage", false);
        session.conf().set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
        session.conf().set("spark.sql.adaptive.enabled", false);
        session.conf().set("spark.sql.shuffle.partitions", 1);
        return session;
    }

    static org.apache.spark.sql.Dataset<Row> read(SparkSession session, Path path) {
        return session.read().format("staffa").load(path.toString());
    }

    static Path file(Path path, Dataset rows) {
        write(StaffaWriter.create(path, rows.schema()), rows);
        return path;
    }

    static void write(StaffaWriter writer, Dataset rows) {
        try (writer) {
            writer.write(rows.toBatch());
            writer.commit();
        }
    }

    static Dataset rowsOf(Path path) {
        try (Table table = Table.open(path)) {
            return Dataset.of(table.schema(), table.scan().rows());
        }
    }

    static Dataset without(String column, Dataset rows, Filter filter) {
        Schema schema = rows.schema();
        return rows.filter(filter)
                .select(schema.names().stream()
                        .filter(name -> !name.equals(column))
                        .toList());
    }

    /** Returns each row as Spark prints it, in the order of that text. */
    static List<String> texts(org.apache.spark.sql.Dataset<Row> query) {
        return query.collectAsList().stream()
                .map(row -> row.mkString("|"))
                .sorted()
                .toList();
    }
}
