package io.staffa.tools.fuzz;

import static io.staffa.testdata.Dataset.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.GeometryVector;
import io.staffa.format.InvalidFileException;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.wire.FilterCodec;
import io.staffa.reader.Plan;
import io.staffa.reader.StaffaReader;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.WriterOptions;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Bad input that takes more edits, or more bytes, than the fuzzer is likely to try. */
class ForgedInputTest {
    private static final HexFormat HEX = HexFormat.of();
    private static final WriterOptions PLAIN = WriterOptions.defaults();

    @Test
    void listsCannotExpandPastWhatAWriterPutsInAZone() {
        List<byte[]> elements = new ArrayList<>(Collections.nCopies(4096, new byte[0]));
        elements.addAll(Collections.nCopies(20, new Dice(1).bytes(60_000)));
        byte[] file = SeedFiles.write(Dataset.generate("a ARRAY<BINARY>", 1, i -> row(elements)), PLAIN);
        // Four segments of the constant id 0 become those of id 1, the long value.
        byte[] forged =
                new Blocks(file).replacing(HEX.parseHex("03000000".repeat(4)), HEX.parseHex("03000002".repeat(4)));
        try (StaffaReader reader = FileTarget.open(forged)) {
            assertDamaged(() -> reader.scan().rows(), "the lists of a zone are too large");
        }
    }

    @Test
    void aTreeCannotClaimMoreEntriesThanRows() {
        byte[] file = SeedFiles.write(Dataset.generate("a INT", 90, i -> row(i % 7)), PLAIN.index("treemap:a"));
        // The root's counts, a constant 90, become 8,000.
        byte[] forged = new Blocks(file).replacing(HEX.parseHex("0000b401"), HEX.parseHex("0000807d"));
        try (StaffaReader reader = FileTarget.open(forged)) {
            assertDamaged(
                    () -> reader.scan()
                            .filter(Filter.equal("a", 3))
                            .plan(Plan.INDEX)
                            .rows(),
                    "one entry for each row");
        }
    }

    @Test
    void verificationFindsValuesThatDoNotFitTheirType() {
        byte[] file = SeedFiles.write(Dataset.generate("a BIGINT", 3, i -> row(i + (1L << 50))), PLAIN);
        byte[] forged = new Blocks(file).replacing(schemaSection("BIGINT"), schemaSection("DATE"));
        try (StaffaReader reader = FileTarget.open(forged)) {
            assertDamaged(reader::verify, "does not fit DATE");
            assertThatThrownBy(() -> reader.fetch(0).row(0).values())
                    .isInstanceOf(StaffaException.class)
                    .hasMessageContaining("does not fit DATE");
        }
    }

    @Test
    void aCallersOwnFailureIsNotBlamedOnTheFile() {
        RuntimeException own = new IndexOutOfBoundsException();
        try (StaffaReader reader = FileTarget.open(SeedFiles.write(Dataset.generate("a INT", 9, i -> row(i)), PLAIN))) {
            assertThatThrownBy(() -> reader.scan().forEachBatch(rows -> raise(own)))
                    .isSameAs(own);
            assertThatThrownBy(() -> reader.verify(rows -> raise(own))).isSameAs(own);
        }
    }

    @Test
    void aStoredShapeCannotNestWithoutEnd() {
        GeometryVector shapes = (GeometryVector) ColumnVector.of(DataType.geometry(""));
        shapes.fields().subList(0, GeometryVector.WKB).forEach(ColumnVector::appendNull);
        shapes.fields().get(GeometryVector.WKB).append(HEX.parseHex("010700000001000000".repeat(100_000)));
        shapes.grow(1);
        assertThatThrownBy(() -> shapes.geometryAt(0))
                .isInstanceOf(StaffaException.class)
                .hasMessageContaining("100 deep");
    }

    @Test
    void aLongNameCannotBeRepeatedForEveryFieldWithoutLimit() {
        DataType wide = DataType.struct(Schema.of(IntStream.range(0, 1000)
                .mapToObj(i -> Field.of("f" + i, DataType.INT))
                .toList()));
        assertThatThrownBy(() -> Schema.of(Field.of("n".repeat(100_000), wide)))
                .isInstanceOf(StaffaException.class)
                .hasMessageContaining("characters in all");
    }

    @Test
    void aJobsFilterCannotNestWithoutEnd() {
        String nots = Base64.getEncoder().encodeToString("N".repeat(100_000).getBytes(UTF_8));
        assertThatThrownBy(() -> FilterCodec.decode(nots))
                .isInstanceOf(StaffaException.class)
                .hasMessageContaining("1000 deep");
    }

    private static byte[] schemaSection(String type) {
        String content = "\1\1\1a\1" + (char) type.length() + type + "\0\0";
        return ((char) content.length() + content).getBytes(UTF_8);
    }

    private static void raise(RuntimeException failure) {
        throw failure;
    }

    private static void assertDamaged(Runnable step, String fault) {
        assertThatThrownBy(step::run).isInstanceOf(InvalidFileException.class).hasMessageContaining(fault);
    }
}
