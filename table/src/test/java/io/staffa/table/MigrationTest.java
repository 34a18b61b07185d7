package io.staffa.table;

import static io.staffa.golden.GoldenTables.FORMAT_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Schema;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import io.staffa.golden.GoldenTables;
import io.staffa.reader.Result;
import io.staffa.spec.SpecTable;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.ForwardingStorage;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real process makes the first change to copies of the golden table of format 1, and is killed. */
class MigrationTest {
    private static final int LAST_OLD_VERSION = 6;
    private static final String RUNNING = "running";

    @TempDir
    Path folder;

    /**
     * Starting a process for each moment would be slow, so one holds a migration still before each step that changes the
     * disk, each in a copy of its own. It then migrates more copies at full speed. It prints each copy's name.
     */
    static final class Child {
        private Child() {}

        public static void main(String[] arguments) throws IOException {
            Path folder = Path.of(arguments[0]);
            int steps = 0;
            while (isHeldAfter(steps, copy(folder, "held" + steps))) {
                steps++;
            }
            // Bounded, so that it ends even if the test has died.
            for (int i = 0; i < 1000; i++) {
                load(Storage.local(), copy(folder, RUNNING + i));
            }
        }

        private static Path copy(Path folder, String name) throws IOException {
            Path copy = GoldenTables.copy(FORMAT_1, folder.resolve(name));
            System.out.println(name);
            return copy;
        }

        private static boolean isHeldAfter(int steps, Path table) {
            CompletableFuture<Boolean> held = new CompletableFuture<>();
            AtomicInteger left = new AtomicInteger(steps);
            Storage storage = new Watched(Storage.local(), () -> {
                if (left.getAndDecrement() == 0) {
                    held.complete(true);
                    new Semaphore(0).acquireUninterruptibly();
                }
            });
            Thread writer = new Thread(() -> {
                load(storage, table);
                held.complete(false);
            });
            writer.setUncaughtExceptionHandler((thread, failure) -> held.completeExceptionally(failure));
            writer.setDaemon(true);
            writer.start();
            return held.join();
        }
    }

    @Test
    void aKilledMigrationLeavesTheOldTableOrTheNew() throws Exception {
        List<Dataset> history = new ArrayList<>();
        try (Table golden = Table.open(FORMAT_1)) {
            golden.history().forEach(version -> history.add(rowsOf(golden, version.number())));
        }
        assertThat(history).hasSize(LAST_OLD_VERSION);
        List<Boolean> heldAfterCommit = new ArrayList<>();
        for (String name : copiesOfAKilledProcess()) {
            Path copy = folder.resolve(name);
            boolean migrated = SpecTable.versions(copy).size() > LAST_OLD_VERSION;
            if (!name.startsWith(RUNNING)) {
                heldAfterCommit.add(migrated);
            }
            assertWhole(copy, history, migrated);
            assertThat(load(Storage.local(), copy)).as(name).isEqualTo(!migrated);
            assertWhole(copy, history, true);
            try (Table table = Table.open(copy)) {
                for (int version = 1; version <= LAST_OLD_VERSION; version++) {
                    assertThat(history.get(version - 1).firstDifference(rowsOf(table, version)))
                            .isEmpty();
                }
            }
            new IdTable(Storage.local(), copy.toString()).assertVacuumsClean();
        }
        assertThat(heldAfterCommit).isSorted().startsWith(false).endsWith(true, true);
    }

    private List<String> copiesOfAKilledProcess() throws Exception {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try (BufferedReader printed = child.inputReader()) {
            List<String> names = new ArrayList<>();
            while (!names.contains(RUNNING + 0)) {
                names.add(printed.readLine());
                assertThat(names).doesNotContainNull();
            }
            Thread.sleep(15);
            // Unlike the process's own method, its handle's leaves the output open.
            child.toHandle().destroyForcibly();
            assertThat(child.waitFor()).isNotZero();
            printed.lines().forEach(names::add);
            return names;
        } finally {
            child.destroyForcibly();
        }
    }

    /** Appends a row that sorts last, and returns whether it was not there yet. */
    private static boolean load(Storage storage, Path table) {
        try (TableChange change = TableEditor.at(
                        storage, table.toString(), WriterOptions.defaults().threads(1))
                .begin()) {
            change.loadId("first");
            try (StaffaWriter writer = change.append(Schema.parse("id INT NOT NULL"))) {
                writer.writeRow(1000);
                writer.commit();
            }
            return change.commit().isPresent();
        }
    }

    private static void assertWhole(Path copy, List<Dataset> history, boolean migrated) {
        Dataset old = history.get(LAST_OLD_VERSION - 1);
        Dataset added = new Dataset(old.schema(), List.of(Dataset.row(1000, null, null, null, null, null, null)));
        int newest = LAST_OLD_VERSION + (migrated ? 1 : 0);
        try (Table table = Table.open(copy)) {
            table.verify(rows -> {});
            assertThat(table.snapshot().orElseThrow().version()).as("%s", copy).isEqualTo(newest);
            assertThat((migrated ? old.concat(added) : old).firstDifference(rowsOf(table, newest)))
                    .as("%s", copy)
                    .isEmpty();
        }
    }

    private static Dataset rowsOf(Table table, long version) {
        try (Table then = table.atVersion(version);
                Result rows = then.scan().threads(1).execute()) {
            return Dataset.of(rows.schema(), rows);
        }
    }

    /** Runs a step before a file is begun, published or removed. */
    private static final class Watched extends ForwardingStorage {
        private final Runnable step;

        Watched(Storage real, Runnable step) {
            super(real);
            this.step = step;
        }

        @Override
        public OutputFile create(String location, IfExists ifExists) {
            step.run();
            return super.create(location, ifExists);
        }

        @Override
        protected void beforePublish() {
            step.run();
        }

        @Override
        public void delete(String location) {
            step.run();
            super.delete(location);
        }
    }
}
