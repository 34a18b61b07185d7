package io.staffa.service.internal.node;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.service.internal.net.Access;
import io.staffa.service.internal.tables.ServedTable;
import io.staffa.service.internal.tables.ServedTables;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class HealthTest {
    @TempDir
    Path folder;

    @Test
    void aTableThatIsNotOpenFailsItUntilItOpens() throws Exception {
        try (VisitedNode visited = new VisitedNode()) {
            visited.node.tables().put(SampleTables.at(folder.resolve("shops")));
            assertThat(visited.text("health", 503)).contains("The table shops is not open", "no such file");
            assertThat(visited.metrics()).containsEntry("staffa_table_open{table=\"shops\"}", 0.0);
            SampleTables.shops(folder, 1);
            while (visited.get("health").statusCode() != 200) {
                Thread.sleep(10);
            }
            assertThat(visited.text("health", 200)).isEqualTo("OK\n");
        }
    }

    @Test
    void storageMustFailForAMinute() throws Exception {
        try (ServedTables tables = new ServedTables((name, version) -> {})) {
            ServedTable table = tables.put(SampleTables.shops(folder, 1));
            Files.move(folder.resolve("shops"), folder.resolve("elsewhere"));
            while (table.problem().isEmpty()) {
                Thread.sleep(10);
            }
            Instant checked = table.checked();
            assertThat(TableStatus.of(table, new Lags(), checked.plusSeconds(59))
                            .problem())
                    .isEmpty();
            assertThat(TableStatus.of(table, new Lags(), checked.plusSeconds(60))
                            .problem()
                            .orElseThrow())
                    .contains("out of date for 60 s", "no such file");
        }
    }

    @Test
    void drainingFailsItAndLosingZooKeeperDoesNot() throws Exception {
        StagedCluster cluster = new StagedCluster();
        try (VisitedNode visited = new VisitedNode(Access.LOOPBACK, HttpPort.exactly(0), cluster)) {
            cluster.isConnected = false;
            assertThat(visited.text("health", 200)).isEqualTo("OK\n");
            cluster.isDraining = true;
            assertThat(visited.text("health", 503)).isEqualTo("This node is draining\n");
        }
    }
}
