package io.staffa.hive;

import static io.staffa.hive.Warehouse.HIVE;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.testdata.LoopbackS3a;
import java.io.IOException;
import java.net.URI;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StorageStatistics;
import org.junit.jupiter.api.Test;

class S3aTest {
    @Test
    void changesATableWithoutCopyingAFileAndWritesAPlainFolder() throws IOException {
        Configuration settings = new Configuration();
        LoopbackS3a.settings().forEach(settings::set);
        String location = LoopbackS3a.newBucket() + "/table";
        try (FileSystem s3a = FileSystem.get(URI.create(location), settings)) {
            use("tez");
            HIVE.run("CREATE TABLE on_s3a" + Warehouse.HANDLER + "LOCATION '" + location
                    + "' AS SELECT id FROM o WHERE id < 3");
            HIVE.run("INSERT OVERWRITE TABLE on_s3a SELECT id + 10 FROM on_s3a UNION ALL SELECT 7");
            use("mr");
            HIVE.run("INSERT INTO on_s3a VALUES (8)");
            assertThat(HIVE.run("SELECT id FROM on_s3a WHERE id <> 11")).containsExactly("10", "12", "7", "8");
            HIVE.run("DROP TABLE on_s3a");
            assertThat(s3a.exists(new Path(location))).isFalse();

            StorageStatistics counts = s3a.getStorageStatistics();
            assertThat(counts.getLong("object_put_request")).isPositive();
            assertThat(counts.getLong("files_copied")).isZero();

            use("tez");
            HIVE.run("CREATE TABLE folder_on_s3a STORED AS STAFFA LOCATION '" + location
                    + "' AS SELECT id FROM o WHERE id < 3");
            assertThat(HIVE.run("SELECT id FROM folder_on_s3a WHERE id > 0")).containsExactly("1", "2");
            HIVE.run("DROP TABLE folder_on_s3a");
        }
    }

    private static void use(String engine) {
        HIVE.use(engine);
        HIVE.useHivesDefaults();
        LoopbackS3a.settings().forEach(HIVE::set);
    }
}
