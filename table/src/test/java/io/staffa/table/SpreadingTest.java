package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import io.staffa.format.storage.Storage.IfExists;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.FileReader;
import io.staffa.table.internal.change.ChangeSet;
import io.staffa.table.internal.change.Editor;
import io.staffa.table.internal.log.Log;
import io.staffa.testdata.ForwardingStorage;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Writes of several files, which are large enough for one to be finished while the next one fills. */
class SpreadingTest {
    private static final Schema SCHEMA = Schema.parse("id INT, a INT, b INT");
    private static final int ROWS = 60_000;
    private static final WriterOptions AMPLE =
            WriterOptions.defaults().threads(3).memoryBudget(1L << 30);

    @TempDir
    Path folder;

    private final List<List<Integer>> rows = new ArrayList<>();
    private final Set<String> dataFiles = ConcurrentHashMap.newKeySet();

    SpreadingTest() {
        Random random = new Random(1);
        for (int id = 0; id < ROWS; id++) {
            rows.add(List.of(id, random.nextInt(5000), id / 2 + random.nextInt(1000)));
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {"|", "a|", "a, b|range(a)", "a|range(b)", "|range(b DESC)", "|hash(a)", "b|hash(a)", "|kd(a, b)"})
    void eachRowIsWrittenOnceIntoEvenFilesWhateverTheThreads(String key, String partitioner) throws IOException {
        TableOptions options = TableOptions.defaults().files(3);
        options =
                key == null ? options : options.layout(WriterOptions.defaults().sortBy(key));
        options = partitioner == null ? options : options.partitionBy(partitioner);
        write("ample", counting(), AMPLE, options, -1);
        assertThat(dataFiles).hasSize(3);
        try (Table table = Table.open(folder.resolve("ample"))) {
            List<List<Object>> read = table.scan().rows().stream()
                    .map(row -> row.values())
                    .sorted(Comparator.comparing(row -> (Integer) row.get(0)))
                    .toList();
            assertThat(read).isEqualTo(rows);
        }
        assertThat(rowCounts("ample")).allSatisfy(count -> assertThat(count).isBetween(18_000L, 22_000L));
        write(
                "tight",
                Storage.local(),
                WriterOptions.defaults().threads(1).memoryBudget(4 << 20).spillFolder(folder),
                options,
                ROWS);
        assertThat(contents("tight")).containsExactlyElementsOf(contents("ample"));
    }

    @ParameterizedTest
    @CsvSource({"0, 60000", "30, 10 10 59980", "60000, 20000 20000 20000", "150000, 50000 10000"})
    void aWrongExpectationLosesNoRow(long expected, String counts) throws IOException {
        write("table", Storage.local(), AMPLE, TableOptions.defaults().files(3), expected);
        assertThat(rowCounts("table"))
                .isEqualTo(Stream.of(counts.split(" ")).map(Long::valueOf).toList());
        try (Table table = Table.open(folder.resolve("table"))) {
            assertThat(table.scan().rows().stream().map(row -> row.values()).toList())
                    .isEqualTo(rows);
        }
    }

    @Test
    void aFailureBesideACommitUnderWayLeavesNoFile() throws IOException {
        Storage failing = new ForwardingStorage(counting()) {
            @Override
            public OutputFile create(String location, IfExists ifExists) {
                if (dataFiles.size() == 2) {
                    throw new StaffaException("The disk is full");
                }
                return super.create(location, ifExists);
            }
        };
        assertThatThrownBy(() ->
                        write("table", failing, AMPLE, TableOptions.defaults().files(3), ROWS))
                .hasMessageContaining("full");
        assertThat(files("table")).isEmpty();
    }

    /** A heap of 512 MiB has this budget, and no room for two writers. */
    @ParameterizedTest
    @ValueSource(strings = {"a", "auto"})
    void aSmallHeapFinishesEachFileBeforeTheNext(String key) {
        Thread caller = Thread.currentThread();
        Set<Thread> publishers = ConcurrentHashMap.newKeySet();
        Storage watched = new ForwardingStorage(Storage.local()) {
            @Override
            protected void beforePublish() {
                publishers.add(Thread.currentThread());
            }
        };
        TableOptions options = TableOptions.defaults()
                .layout(WriterOptions.defaults().sortBy(key))
                .files(3);
        write("table", watched, AMPLE.memoryBudget(128 << 20), options, -1);
        assertThat(publishers).containsExactly(caller);
    }

    @ParameterizedTest
    @CsvSource({"a, range(a)", "a, range(b)", "b, hash(a)"})
    void allStagesAndFilesShareOnePool(String key, String partitioner) {
        Set<Thread> earlier = Thread.getAllStackTraces().keySet();
        Set<Thread> started = ConcurrentHashMap.newKeySet();
        Storage watched = new ForwardingStorage(Storage.local()) {
            @Override
            protected void beforePublish() {
                Thread.getAllStackTraces().keySet().stream()
                        .filter(thread -> thread.getName().equals("staffa-writer") && !earlier.contains(thread))
                        .forEach(started::add);
            }
        };
        TableOptions options = TableOptions.defaults()
                .layout(WriterOptions.defaults().sortBy(key))
                .partitionBy(partitioner)
                .files(3);
        write("table", watched, AMPLE.threads(2), options, -1);
        assertThat(started).hasSize(2);
    }

    private Storage counting() {
        return new ForwardingStorage(Storage.local()) {
            @Override
            public OutputFile create(String location, IfExists ifExists) {
                if (location.contains("data") && location.endsWith(".staffa")) {
                    dataFiles.add(location);
                }
                return super.create(location, ifExists);
            }
        };
    }

    private void write(String name, Storage storage, WriterOptions resources, TableOptions options, long expected) {
        try (ChangeSet change =
                new Editor(new Log(storage, folder.resolve(name).toString()), resources).begin(options)) {
            change.expectRows(expected);
            try (StaffaWriter writer = change.append(SCHEMA)) {
                rows.forEach(row -> writer.writeRow(row.toArray()));
                writer.commit();
            }
            change.commit();
        }
    }

    private List<Long> rowCounts(String table) throws IOException {
        return files(table).stream()
                .map(file -> {
                    try (StaffaReader reader = FileReader.openMember(Storage.local(), file.toString())) {
                        return reader.rowCount();
                    }
                })
                .toList();
    }

    private List<byte[]> contents(String table) throws IOException {
        List<byte[]> contents = new ArrayList<>();
        for (Path file : files(table)) {
            contents.add(Files.readAllBytes(file));
        }
        return contents;
    }

    private List<Path> files(String table) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.filter(path -> path.startsWith(folder.resolve(table).resolve("data"))
                            && path.toString().endsWith(".staffa"))
                    .sorted()
                    .toList();
        }
    }
}
