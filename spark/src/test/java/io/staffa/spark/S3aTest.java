package io.staffa.spark;

import static io.staffa.spark.LocalSpark.SPARK;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.testdata.LoopbackS3a;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.StorageStatistics;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;

class S3aTest {
    @Test
    void changesATableWithoutCopyingAFile() throws IOException {
        Configuration settings = SPARK.sparkContext().hadoopConfiguration();
        LoopbackS3a.settings().forEach(settings::set);
        String bucket = LoopbackS3a.newBucket();
        try (FileSystem s3a = FileSystem.get(URI.create(bucket), settings)) {
            SPARK.sql("CREATE TABLE on_s3a USING staffa LOCATION '" + bucket + "/orders'"
                    + " AS SELECT id, 'old' AS state FROM range(0, 100, 1, 2)");
            SPARK.sql("INSERT INTO on_s3a SELECT id, 'old' FROM range(100, 200, 1, 2)");
            SPARK.sql("DELETE FROM on_s3a WHERE id < 10");
            SPARK.sql("MERGE INTO on_s3a t USING (SELECT id, 'new' AS state FROM range(190, 210)) s ON t.id = s.id"
                    + " WHEN MATCHED THEN UPDATE SET * WHEN NOT MATCHED THEN INSERT *");
            assertThat(SPARK.sql("SELECT state, count(*), min(id), max(id) FROM on_s3a GROUP BY state")
                            .collectAsList())
                    .containsExactlyInAnyOrder(
                            RowFactory.create("old", 180L, 10L, 189L), RowFactory.create("new", 20L, 190L, 209L));
            SPARK.sql("DROP TABLE on_s3a");

            StorageStatistics counts = s3a.getStorageStatistics();
            assertThat(counts.getLong("object_put_request")).isPositive();
            assertThat(counts.getLong("files_copied")).isZero();
        }
    }
}
