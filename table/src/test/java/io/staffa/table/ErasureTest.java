package io.staffa.table;

import static io.staffa.table.SerialOrderTest.row;
import static io.staffa.table.SerialOrderTest.write;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.storage.Storage;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.FileReader;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Erased values are in no byte of the table's folder. */
class ErasureTest {
    private static final Schema SCHEMA = Schema.parse("id INT, email STRING");

    /** The greatest value, so that bounds hold it. */
    private static final String SECRET = "zQ7#kXw9@pL2";

    @TempDir
    Path folder;

    private TableEditor editor;

    @BeforeEach
    void create() {
        editor = TableEditor.at(folder);
        write(
                editor.create(
                        SCHEMA,
                        TableOptions.defaults()
                                .layout(WriterOptions.defaults()
                                        .sortBy("id")
                                        .index("bloom:email")
                                        .index("hash:email"))
                                .files(2)),
                row(1, "a"),
                row(2, "b"),
                row(3, "c"),
                row(4, SECRET));
        write(editor.append(SCHEMA), row(5, "e"));
    }

    @Test
    void noFileBoundOrBloomFilterKeepsTheValue() throws IOException {
        List<Path> blooms = filesHolding("").stream()
                .filter(file -> file.toString().endsWith(".blooms"))
                .toList();
        assertThat(filesHolding(SECRET)).hasSizeGreaterThan(1);

        assertThat(editor.erase(Filter.equal("id", 4))).isEqualTo(new TableEditor.Erased(1, List.of(1L, 2L)));

        assertErased(1, 2, 3, 5);
        assertThat(blooms).filteredOn(Files::exists).as("the append's alone").hasSize(1);
    }

    @Test
    void aRowThatWasDeletedAndCompactedAwayIsErasedFromTheHistory() throws IOException {
        editor.delete(Filter.equal("id", 4));
        editor.compact();
        editor.alter(new Alteration.Rename("email", "mail"));

        assertThat(editor.erase(Filter.equal("mail", SECRET)))
                .isEqualTo(new TableEditor.Erased(0, List.of(1L, 2L, 3L, 4L, 5L)));
        assertErased(1, 2, 3, 5);
    }

    @Test
    void anOlderFormOfTheRowGoesToo() throws IOException {
        write(editor.upsert(SCHEMA, List.of("id")), row(4, "new"));
        editor.erase(Filter.equal("email", "new"));
        assertErased(1, 2, 3, 5);
    }

    @Test
    void aCompactionThatBeganEarlierDoesNotBringTheBytesBack() throws IOException {
        // The erasure then writes no file again, but only drops the last.
        write(editor.replace(SCHEMA, TableOptions.defaults()), row(1, "a"));
        write(editor.append(SCHEMA), row(6, SECRET));
        TableLocation table = new TableLocation(Storage.local(), folder.toString());
        List<CompletableFuture<TableEditor.Erased>> erasures = new ArrayList<>();
        Storage pausing = new HookedStorage(Storage.local(), () -> {
            if (erasures.isEmpty()
                    && Storage.local().list(folder + "/data").stream()
                            .anyMatch(file -> file.name().matches(".*-c.*staffa"))) {
                erasures.add(CompletableFuture.supplyAsync(() -> editor.erase(Filter.equal("id", 6))));
                while (table.newestVersion() < 5 && !erasures.get(0).isDone()) {
                    Thread.onSpinWait();
                }
            }
        });

        TableEditor.at(pausing, folder.toString(), IdTable.ONE_THREAD).compact();

        assertThat(erasures.get(0).join().rows()).isOne();
        assertErased(1);
    }

    @Test
    void aDroppedColumnIsSearchedUnderItsOldName() throws IOException {
        editor.alter(new Alteration.Drop("email"), new Alteration.Add("email", DataType.STRING));
        editor.erase(Filter.equal("email", SECRET));
        assertErased(1, 2, 3, 4, 5);
    }

    @Test
    void aFilterThatMatchesNothingCostsNoHistory() {
        assertThat(editor.erase(Filter.equal("id", 9))).isEqualTo(new TableEditor.Erased(0, List.of()));
        try (Table table = Table.open(folder)) {
            assertThat(table.history()).hasSize(2);
        }
    }

    @Test
    void aCompactionRemovesADroppedColumnsBytes() throws IOException {
        editor.alter(new Alteration.Drop("email"));
        editor.compact();
        editor.vacuum(Duration.ZERO);
        assertErased(1, 2, 3, 4, 5);
    }

    private void assertErased(Integer... left) throws IOException {
        assertThat(filesHolding(SECRET)).isEmpty();
        try (Table table = Table.open(folder)) {
            table.verify(rows -> {});
            assertThat(table.scan().rows()).map(row -> row.value(0)).containsExactly((Object[]) left);
        }
    }

    private List<Path> filesHolding(String text) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return filesHolding(
                            Storage.local(),
                            files.filter(Files::isRegularFile)
                                    .map(Path::toString)
                                    .toList(),
                            text)
                    .stream()
                    .map(Path::of)
                    .toList();
        }
    }

    /** Looks in the values of each Staffa file, the log's too, as encodings may hide them in its bytes. */
    static List<String> filesHolding(Storage storage, Collection<String> locations, String text) {
        return locations.stream()
                .filter(location -> !location.endsWith("/") && !location.endsWith("newest"))
                .filter(location -> {
                    try (StaffaReader reader = FileReader.openMember(storage, location)) {
                        return reader.scan().rows().stream()
                                .flatMap(row -> row.values().stream())
                                .map(ErasureTest::textOf)
                                .anyMatch(value -> value.contains(text));
                    }
                })
                .toList();
    }

    private static String textOf(Object value) {
        return value instanceof Map<?, ?> struct
                ? struct.values().stream().map(ErasureTest::textOf).collect(Collectors.joining())
                : value instanceof byte[] bytes ? new String(bytes, ISO_8859_1) : String.valueOf(value);
    }
}
