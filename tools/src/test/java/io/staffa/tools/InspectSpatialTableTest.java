package io.staffa.tools;

import static io.staffa.tools.Run.staffa;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectSpatialTableTest {
    @Test
    void showsTheOrderAndTheDefaultPartitioner(@TempDir Path folder) throws IOException {
        Path input = Files.writeString(folder.resolve("places.csv"), "x,y\n1,2\n3,4\n");
        String table = folder.resolve("table").toString();
        staffa("import", input.toString(), "-o", table, "--append", "--sort-by=hilbert(x,y)")
                .output();
        assertThat(staffa("inspect", table).out()).contains("Sorted by: hilbert(x, y)", "Partitioned by: kd(x, y)");
        assertThat(staffa("inspect", table, "--json").out()).contains("\"spatial_order\":\"hilbert(x, y)\"");
    }

    @Test
    void helpListsTheSpatialIndexes() {
        assertThat(staffa("index", "--help").out()).contains("rtree", "quadtree");
    }
}
