package io.staffa.reader;

import static io.staffa.reader.TestFiles.assertAnswer;
import static io.staffa.reader.TestFiles.assertSame;
import static io.staffa.reader.TestFiles.checking;
import static io.staffa.reader.TestFiles.read;
import static io.staffa.testdata.Dataset.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.InvalidFileException;
import io.staffa.format.InvalidFileException.Reason;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedFileTest {
    private static final Dataset ROWS = Dataset.generate(
            "id INT NOT NULL, colour STRING, price DOUBLE, note STRING",
            90,
            i -> row(i / 2, List.of("red", "green", "blue").get(i % 3), i % 7 == 0 ? null : i * 1.25, "note " + i * i));

    private Path file;

    @BeforeEach
    void writeFile(@TempDir Path folder) {
        WriterOptions options = WriterOptions.defaults()
                .sortBy("id")
                .blockletRows(32)
                .index("inverted:colour")
                .metadata("origin", "a test");
        file = TestFiles.write(folder.resolve("small.staffa"), ROWS, options);
    }

    @ParameterizedTest
    @ValueSource(ints = {0x01, 0xff})
    void withAnyByteChangedReadingIsRightOrRefusedAndVerifyFails(int flippedBits) throws IOException {
        Filter green = Filter.equal("colour", "green");
        Dataset greenRows = ROWS.filter(green);
        List<Consumer<StaffaReader>> reads = List.of(
                reader -> assertAnswer(reader.scan(), ROWS),
                reader -> assertAnswer(reader.scan().filter(green).plan(Plan.INDEX), greenRows),
                reader -> assertSame(read(reader.lookup(20)), ROWS.fetch(40, 41)),
                reader -> assertSame(read(reader.fetch(89, 3)), ROWS.fetch(89, 3)),
                reader -> assertThat(read(reader.scan().aggregate(Aggregate.count("price"), Aggregate.max("id")))
                                .rows())
                        .containsExactly(row(77L, 44)),
                reader -> assertThat(reader.layout().blocklets()).hasSize(3),
                reader -> assertThat(reader.metadata()).containsEntry("origin", "a test"));
        changeEachByte(flippedBits, reads);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"bloom:price", "hash:price", "treemap:price", "treap:price", "treap:price,id", "rtree:price,id"})
    void soItIsWithEachIndexBesideAColumnGroup(String index) throws IOException {
        Dataset rows = ROWS.slice(0, 24).select(List.of("id", "colour", "price"));
        TestFiles.write(
                file,
                rows,
                WriterOptions.defaults().index(index).columnGroup("id, colour").overwrite());
        Query range = Query.filter(Filter.greater("price", 4));
        List<Consumer<StaffaReader>> reads = new ArrayList<>();
        for (Query query : List.of(
                Query.filter(Filter.in("price", 5, 6, 20)),
                range.then(Query.orderBy(SortColumn.parseList("price DESC"))).then(Query.select(List.of("price"))),
                range.then(Query.orderBy(SortColumn.parseList("id DESC"))).then(Query.limit(3)))) {
            Dataset expected = query.onRows().apply(rows);
            reads.add(reader -> assertAnswer(query.onScan().apply(reader.scan().plan(Plan.INDEX)), expected));
        }
        reads.add(reader -> assertSame(read(reader.fetch(23, 3)), rows.fetch(23, 3)));
        changeEachByte(0x10, reads);
    }

    private void changeEachByte(int flippedBits, List<Consumer<StaffaReader>> reads) throws IOException {
        reads.forEach(this::withReader);
        byte[] original = Files.readAllBytes(file);
        try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
            for (int position = 0; position < original.length; position++) {
                bytes.seek(position);
                bytes.write(original[position] ^ flippedBits);
                checking("byte " + position + " of " + original.length, () -> {
                    reads.forEach(this::rightOrRefused);
                    assertThatThrownBy(() -> withReader(StaffaReader::verify))
                            .isInstanceOf(InvalidFileException.class)
                            .hasMessageContaining(file.toString());
                });
                bytes.seek(position);
                bytes.write(original[position]);
            }
        }
    }

    @Test
    void everyTruncationIsRefusedOnOpening() throws IOException {
        for (long length = Files.size(file) - 1; length > 0; length--) {
            truncate(length);
            Reason[] reasons =
                    length < 8 ? new Reason[] {Reason.TRUNCATED, Reason.FOREIGN} : new Reason[] {Reason.TRUNCATED};
            checking(length + " bytes", () -> assertInvalid(() -> StaffaReader.open(file), reasons));
        }
    }

    @Test
    void bytesAddedAtTheEndAreRefused() throws IOException {
        Files.writeString(file, "\n", StandardOpenOption.APPEND);
        assertInvalid(() -> StaffaReader.open(file), Reason.TRUNCATED, Reason.DAMAGED);
    }

    @Test
    void twoFilesJoinedAreRefused() throws IOException {
        Files.write(file, Files.readAllBytes(file), StandardOpenOption.APPEND);
        assertInvalid(() -> withReader(reader -> reader.scan().rows()), Reason.DAMAGED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "id,name\n1,Ada\n2,Grace\n3,Edsger\n4,Barbara\n", "PAR1 some columns, a footer PAR1"})
    void aForeignFileIsCalledSo(String content) throws IOException {
        Files.writeString(file, content);
        assertInvalid(() -> StaffaReader.open(file), Reason.FOREIGN);
    }

    @Test
    void anEmptyFileIsCalledSo() throws IOException {
        truncate(0);
        assertThatThrownBy(() -> StaffaReader.open(file))
                .isInstanceOf(InvalidFileException.class)
                .hasMessageContainingAll(file.toString(), "empty");
    }

    @Test
    void aMissingFileOrAFolderIsNamed() {
        assertThatThrownBy(() -> StaffaReader.open(file.resolveSibling("absent")))
                .isInstanceOf(StaffaException.class)
                .hasMessageContainingAll("absent", "no such file");
        assertThatThrownBy(() -> StaffaReader.open(file.getParent()))
                .isInstanceOf(StaffaException.class)
                .hasMessageContaining("folder");
    }

    @Test
    void aFileTruncatedWhileOpenIsRefused() throws IOException {
        Dice dice = new Dice(1);
        Dataset noise = Dataset.generate("noise BIGINT", 100_000, i -> row(dice.bits()));
        TestFiles.write(file, noise, WriterOptions.defaults().overwrite());
        try (StaffaReader reader = StaffaReader.open(file)) {
            truncate(Files.size(file) / 2);
            assertInvalid(() -> reader.scan().rows(), Reason.TRUNCATED);
            assertInvalid(() -> reader.fetch(70_000), Reason.TRUNCATED);
            assertInvalid(reader::verify, Reason.TRUNCATED);
        }
    }

    private void withReader(Consumer<StaffaReader> action) {
        try (StaffaReader reader = StaffaReader.open(file)) {
            action.accept(reader);
        }
    }

    private void rightOrRefused(Consumer<StaffaReader> read) {
        try {
            withReader(read);
        } catch (InvalidFileException refusal) {
            assertThat(refusal.location()).isEqualTo(file.toString());
        }
    }

    private void truncate(long length) throws IOException {
        try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
            bytes.setLength(length);
        }
    }

    private void assertInvalid(ThrowingCallable action, Reason... reasons) {
        assertThatThrownBy(action)
                .hasMessageContaining(file.toString())
                .isInstanceOfSatisfying(
                        InvalidFileException.class, e -> assertThat(e.reason()).isIn(List.of(reasons)));
    }
}
