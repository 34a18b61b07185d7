package io.staffa.writer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bad input is refused, and the file is then as if it had never been offered. */
class RefusedInputTest {
    @TempDir
    Path folder;

    static Stream<Arguments> valuesThatDoNotFit() {
        return Stream.of(
                Arguments.of("TINYINT", 128),
                Arguments.of("INT", 1.5),
                Arguments.of("INT", "1"),
                Arguments.of("FLOAT", 1e39),
                Arguments.of("DECIMAL(5,2)", new BigDecimal("1000")),
                Arguments.of("DECIMAL(30,2)", new BigDecimal("0.001")),
                Arguments.of("STRING", Character.toString(0xd800)),
                Arguments.of("TIMESTAMP(9)", LocalDateTime.parse("1500-01-01T00:00")),
                Arguments.of("TIMESTAMP(3)", LocalDateTime.parse("2001-03-01T00:00:00.0001")));
    }

    @ParameterizedTest
    @MethodSource("valuesThatDoNotFit")
    void aValueThatDoesNotFit(String type, Object value) {
        assertRefused(schema(type), writer -> writer.writeRow("bad", value), "subject");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "BOOLEAN; 2",
                "TINYINT; -129",
                "SMALLINT; 32768",
                "INT; 2147483648",
                "FLOAT; 2147483648",
                "DATE; -2147483649",
                "DECIMAL(3,1); 1000",
                "TIME(3); 86400000",
                "TIME; -1"
            })
    void aStoredLongOutOfRange(String type, long stored) {
        assertColumnRefused(type, batch -> batch.longs(1).appendLong(stored));
    }

    @ParameterizedTest
    @ValueSource(strings = {"80", "ff", "c3", "c080", "e08080", "eda080", "f4908080", "6162636465666768e282"})
    void invalidUtf8(String hex) {
        assertColumnRefused("STRING", batch -> appendHex(batch, hex));
    }

    @Test
    void aCharacterSplitAcrossTwoRows() {
        assertColumnRefused("STRING", batch -> {
            appendHex(batch, "c3");
            batch.column(0).append("bad too");
            appendHex(batch, "a9");
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "80", "ffffffffffffffffffffffffffffffff", "00000000000000000000000000000000"})
    void bytesThatAreNoWideDecimal(String hex) {
        assertColumnRefused("DECIMAL(20,0)", batch -> appendHex(batch, hex));
    }

    @Test
    void nullWhereItIsNotAllowed() {
        Schema schema = schema("INT");
        assertRefused(schema, writer -> writer.writeRow(null, 1), "label", "NULL");
        Batch batch = new Batch(schema);
        batch.column(0).appendNull();
        batch.column(1).append(1);
        assertRefused(schema, writer -> writer.write(batch), "label", "NULL");
    }

    @Test
    void aRowOrBatchOfAnotherShape() {
        Schema schema = schema("INT");
        assertRefused(schema, writer -> writer.writeRow("too few"), "2 columns");
        assertRefused(schema, writer -> writer.write(new Batch(schema("BIGINT"))), "BIGINT");
        Batch renamed = new Batch(Schema.parse("label STRING NOT NULL, other INT"));
        assertRefused(schema, writer -> writer.write(renamed), "other");
        assertColumnRefused("INT", batch -> {
            ColumnVector longer = batch.column(1);
            longer.append(1);
            longer.append(2);
        });
    }

    @Test
    void optionsThatDoNotSuitTheSchemaCreateNothing() {
        WriterOptions defaults = WriterOptions.defaults();
        assertOptionsRefused(defaults.sortBy("absent"), "absent");
        assertOptionsRefused(defaults.sortBy("label, LABEL DESC"), "twice");
        assertOptionsRefused(defaults.index("inverted:absent"), "absent");
        assertOptionsRefused(defaults.index("magic:label"), "magic", "inverted");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"bloom:absent", "hash:label,absent", "treemap:absent", "treap:absent", "treap:label,absent"})
    void anIndexOnAnUnknownColumn(String index) {
        assertOptionsRefused(WriterOptions.defaults().index(index), "absent", "label, subject");
    }

    @Test
    void aTreapOfThreeColumns() {
        assertOptionsRefused(
                WriterOptions.defaults().index("treap:label,subject,extra"), "treap", "label,subject,extra");
    }

    @Test
    void groupsThatDoNotSuitTheSchema() {
        WriterOptions defaults = WriterOptions.defaults();
        assertOptionsRefused(defaults.columnGroup("label, absent"), "absent", "label, subject");
        assertOptionsRefused(defaults.columnGroup("label, subject").columnGroup("extra, SUBJECT"), "subject", "group");
        assertOptionsRefused(defaults.columnGroup("label, label"), "label", "group");
        assertOptionsRefused(defaults.columnGroup(List.of()), "group");
    }

    private void assertOptionsRefused(WriterOptions options, String... words) {
        Schema schema = Schema.parse("label STRING, subject INT, extra DOUBLE");
        assertThatThrownBy(() -> StaffaWriter.create(folder.resolve("file"), schema, options))
                .isInstanceOf(StaffaException.class)
                .hasMessageContainingAll(words);
        assertThat(folder).isEmptyDirectory();
    }

    private static Schema schema(String type) {
        return Schema.parse("label STRING NOT NULL, subject " + type);
    }

    private static void appendHex(Batch batch, String hex) {
        byte[] bytes = HexFormat.of().parseHex(hex);
        batch.bytes(1).appendBytes(bytes, 0, bytes.length);
    }

    private void assertColumnRefused(String type, Consumer<Batch> appendBadValue) {
        Batch batch = new Batch(schema(type));
        batch.appendRow("good", null);
        batch.column(0).append("bad");
        appendBadValue.accept(batch);
        assertRefused(batch.schema(), writer -> writer.write(batch), "subject");
    }

    private void assertRefused(Schema schema, Consumer<StaffaWriter> offer, String... words) {
        Path offered = writeAround(
                "offered",
                schema,
                writer -> assertThatThrownBy(() -> offer.accept(writer))
                        .isInstanceOf(StaffaException.class)
                        .hasMessageContainingAll(words));
        assertThat(offered).hasSameBinaryContentAs(writeAround("clean", schema, writer -> {}));
    }

    private Path writeAround(String name, Schema schema, Consumer<StaffaWriter> between) {
        Path file = folder.resolve(name);
        try (StaffaWriter writer =
                StaffaWriter.create(file, schema, WriterOptions.defaults().overwrite())) {
            writer.writeRow("before", null);
            between.accept(writer);
            writer.writeRow("after", null);
            writer.commit();
        }
        return file;
    }
}
