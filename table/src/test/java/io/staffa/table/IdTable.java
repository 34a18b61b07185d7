package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Result;
import io.staffa.table.internal.log.Log;
import io.staffa.table.internal.log.Manifest;
import io.staffa.table.internal.log.Vacuum;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A table whose rows are just ids, and the checks that tests of commits share. */
record IdTable(Storage storage, String root) {
    static final Schema SCHEMA = Schema.parse("id BIGINT");
    static final WriterOptions ONE_THREAD = WriterOptions.defaults().threads(1);
    static final TableOptions SORTED = TableOptions.defaults().layout(ONE_THREAD.sortBy("id"));

    IdTable(Storage storage) {
        this(storage, "table");
    }

    /** Returns a table of 1, 2 and 3, in two files that overlap, and with 4 deleted. */
    static SteppedStorage sample() {
        SteppedStorage storage = new SteppedStorage();
        IdTable table = new IdTable(storage);
        write(table.editor().create(SCHEMA, SORTED), 1, 3);
        table.append(2, 4);
        table.delete(4);
        return storage;
    }

    static void write(StaffaWriter writer, long... ids) {
        try (writer) {
            Arrays.stream(ids).forEach(id -> writer.writeRow(id));
            writer.commit();
        }
    }

    static List<Long> idsOf(Table table) {
        try (Result result = table.scan().select("id").threads(1).execute()) {
            Batch rows = result.toBatch();
            return IntStream.range(0, rows.rowCount())
                    .mapToObj(row -> rows.longs(0).longAt(row))
                    .toList();
        }
    }

    TableEditor editor() {
        return TableEditor.at(storage, root, ONE_THREAD);
    }

    Log log() {
        return new Log(storage, root);
    }

    Table open() {
        return Table.open(storage, root);
    }

    void append(long... ids) {
        write(editor().append(SCHEMA), ids);
    }

    void delete(long id) {
        editor().delete(Filter.in("id", id));
    }

    void vacuum() {
        editor().vacuum(Duration.ZERO);
    }

    /** Vacuums as if every writer had stalled. */
    void vacuumAnHourLater() {
        new Vacuum(log(), Instant.now().plus(Duration.ofHours(1))).run(Duration.ZERO);
    }

    /** Verifies the table, and returns its ids in order. */
    List<Long> verifiedIds() {
        try (Table table = open()) {
            table.verify(rows -> {});
            return idsOf(table).stream().sorted().toList();
        }
    }

    /** Checks that vacuums leave only the newest manifest and its files. The first may commit, so it takes two. */
    void assertVacuumsClean() {
        vacuumAnHourLater();
        vacuumAnHourLater();
        try (Manifest newest = log().open(log().newestVersion())) {
            assertThat(filesIn(log().dataFolder())).containsExactlyInAnyOrderElementsOf(newest.names());
            assertThat(filesIn(log().folder()))
                    .containsOnlyOnce(Log.manifestName(newest.version()))
                    .isSubsetOf(Log.manifestName(newest.version()), "newest");
            assertThat(filesIn(log().writersFolder())).isEmpty();
        }
    }

    private List<String> filesIn(String folder) {
        return log().list(folder).stream()
                .filter(entry -> !entry.folder())
                .map(Storage.Entry::name)
                .toList();
    }
}
