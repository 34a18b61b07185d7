package io.staffa.spark;

import static io.staffa.spark.LocalSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.spark.sql.DataFrameWriter;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.execution.datasources.v2.BatchScanExec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HdfsTest {
    @TempDir
    Path folder;

    @Test
    void writesAppendsAndPrunes() throws IOException {
        try (MiniDFSCluster cluster = new MiniDFSCluster.Builder(new Configuration(), folder.toFile()).build()) {
            cluster.waitActive();
            String path = "hdfs://127.0.0.1:" + cluster.getNameNodePort() + "/orders";
            orders(0, 6000)
                    .option("partitioner", "range(id)")
                    .option("files", 3)
                    .save(path);
            orders(6000, 7000).mode("append").save(path);

            Dataset<Row> table = SPARK.read().format("staffa").load(path);
            assertThat(Set.copyOf(table.collectAsList()))
                    .isEqualTo(LongStream.range(0, 7000)
                            .mapToObj(id -> RowFactory.create(id, "order " + id))
                            .collect(Collectors.toSet()));
            assertThat(table.count()).isEqualTo(7000);

            Dataset<Row> lookup = SPARK.read()
                    .format("staffa")
                    .option("lookupOnDriver", false)
                    .load(path)
                    .where("id IN (17, 6500)");
            assertThat(lookup.collectAsList())
                    .containsExactlyInAnyOrder(
                            RowFactory.create(17L, "order 17"), RowFactory.create(6500L, "order 6500"));
            BatchScanExec scan = LocalSpark.scansOf(lookup).get(0);
            assertThat(LocalSpark.metric(scan, "filesRead")).isEqualTo(2);
            assertThat(LocalSpark.metric(scan, "filesSkipped")).isEqualTo(2);
        }
    }

    private static DataFrameWriter<Row> orders(long from, long to) {
        return SPARK.range(from, to, 1, 2)
                .selectExpr("id", "concat('order ', id) AS name")
                .write()
                .format("staffa");
    }
}
