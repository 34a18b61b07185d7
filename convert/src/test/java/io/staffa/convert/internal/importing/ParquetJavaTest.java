package io.staffa.convert.internal.importing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.airlift.compress.lz4.Lz4Compressor;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What Spark and Hive write but DuckDB does not: INT96, fixed binary, checksums and Hadoop's LZ4. */
class ParquetJavaTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiterString = "=>", textBlock = """
        fixed_len_byte_array(2) x (FLOAT16) => 00c1 => FLOAT: -2.5
        fixed_len_byte_array(2) x (FLOAT16) => ff7b => FLOAT: 65504.0
        fixed_len_byte_array(2) x (FLOAT16) => 0100 => FLOAT: 5.9604645E-8
        fixed_len_byte_array(2) x (FLOAT16) => 0080 => FLOAT: -0.0
        fixed_len_byte_array(2) x (FLOAT16) => 00fc => FLOAT: -Infinity
        fixed_len_byte_array(2) x (FLOAT16) => 007e => FLOAT: NaN
        fixed_len_byte_array(3) x (DECIMAL(5,2)) => ffff85 => DECIMAL(5,2): -1.23
        binary x (DECIMAL(25,1)) => 85 => DECIMAL(25,1): -12.3
        binary x (ENUM) => 6162 => STRING: ab
        """)
    void annotatedBytesAreDecoded(String column, String hex, String expected) throws IOException {
        Path file = write("required " + column, row -> row.add("x", binary(hex)));
        assertThat(Imported.of(file).firstColumn()).isEqualTo(expected);
    }

    @Test
    void requiredColumnsAreNotNull() throws IOException {
        Imported imported = Imported.of(write(
                "required fixed_len_byte_array(2) f; required int32 t (TIME(MILLIS,true)); optional int32 n (UNKNOWN)",
                row -> row.append("f", binary("00ff")).append("t", 1500)));
        assertThat(imported.schema()).isEqualTo(Schema.parse("f BINARY NOT NULL, t TIME(3) NOT NULL, n STRING"));
        assertThat(imported.rows().get(0)).containsExactly(new byte[] {0, -1}, LocalTime.parse("00:00:01.5"), null);
    }

    @Test
    void int96IsNanosecondsUnlessDeclared() throws IOException {
        Path file = write("required int96 x", row -> row.add("x", new NanoTime(2_440_587, 1)));
        assertThat(Imported.of(file).firstColumn()).isEqualTo("TIMESTAMP(9): 1969-12-31T00:00:00.000000001");
        write("required int96 x", row -> row.add("x", new NanoTime(5_373_484, 1000)));
        assertThatThrownBy(() -> Imported.of(file)).hasMessageContainingAll("row 1", "Importer.schema 'x TIMESTAMP'");
        assertThat(Imported.of(file, "schema=x TIMESTAMP").firstColumn())
                .isEqualTo("TIMESTAMP: 9999-12-31T00:00:00.000001");
    }

    @Test
    void aStringThatIsNotUtf8IsNamedAndCanBeKeptAsBytes() throws IOException {
        Path file = write("required binary x (STRING)", row -> row.add("x", binary("61e9")));
        assertThatThrownBy(() -> Imported.of(file)).hasMessageContainingAll(file + ", row 1", "UTF-8", "BINARY");
        assertThat(Imported.of(file, "schema=x BINARY").column(0).get(0)).isEqualTo(new byte[] {0x61, (byte) 0xe9});
    }

    @Test
    void aChangedPageFailsItsChecksum() throws IOException {
        Path file = write("required binary x (STRING)", row -> row.add("x", "sound"));
        Files.writeString(file, Files.readString(file, ISO_8859_1).replace("sound", "wound"), ISO_8859_1);
        assertThatThrownBy(() -> Imported.of(file))
                .isInstanceOf(StaffaException.class)
                .hasMessageContainingAll(file.toString(), "checksum");
    }

    @ParameterizedTest
    @EnumSource(Framing.class)
    void lz4IsReadInEveryFraming(Framing framing) throws IOException {
        String text = "again and ".repeat(50_000);
        Path file = write(
                builder().withCodecFactory(new FramedLz4(framing)).withCompressionCodec(CompressionCodecName.LZ4),
                "required binary x (STRING)",
                row -> row.add("x", text));
        assertThat(Imported.of(file).rows()).containsExactly(List.of(text));
    }

    private static Binary binary(String hex) {
        return Binary.fromConstantByteArray(HexFormat.of().parseHex(hex));
    }

    private ExampleParquetWriter.Builder builder() {
        return ExampleParquetWriter.builder(new LocalOutputFile(folder.resolve("in")))
                .withWriteMode(ParquetFileWriter.Mode.OVERWRITE);
    }

    private Path write(String columns, Consumer<Group> values) throws IOException {
        return write(builder(), columns, values);
    }

    private Path write(ExampleParquetWriter.Builder builder, String columns, Consumer<Group> values)
            throws IOException {
        MessageType type = MessageTypeParser.parseMessageType("message m { " + columns + "; }");
        try (ParquetWriter<Group> writer = builder.withType(type).build()) {
            Group row = new SimpleGroup(type);
            values.accept(row);
            writer.write(row);
        }
        return folder.resolve("in");
    }

    enum Framing {
        /** The page's length, then each piece as its compressed length and an LZ4 block. */
        HADOOP,
        NONE,
        LZ4
    }

    private record FramedLz4(Framing framing)
            implements CompressionCodecFactory, CompressionCodecFactory.BytesInputCompressor {
        private static final int PIECE = 200_000;

        @Override
        public BytesInput compress(BytesInput input) throws IOException {
            byte[] page = input.toInputStream().readAllBytes();
            if (framing == Framing.NONE) {
                byte[] block = new byte[2 * page.length + 64];
                return BytesInput.from(
                        block, 0, new Lz4Compressor().compress(page, 0, page.length, block, 0, block.length));
            }
            if (framing == Framing.LZ4) {
                ByteArrayOutputStream frame = new ByteArrayOutputStream();
                try (OutputStream stream = new FramedLZ4CompressorOutputStream(frame)) {
                    stream.write(page);
                }
                return BytesInput.from(frame.toByteArray());
            }
            ByteBuffer out = ByteBuffer.allocate(2 * page.length + 64).putInt(page.length);
            for (int at = 0; at < page.length; at += PIECE) {
                byte[] block = new byte[2 * PIECE];
                int length = new Lz4Compressor()
                        .compress(page, at, Math.min(PIECE, page.length - at), block, 0, block.length);
                out.putInt(length).put(block, 0, length);
            }
            return BytesInput.from(out.array(), 0, out.position());
        }

        @Override
        public CompressionCodecName getCodecName() {
            return CompressionCodecName.LZ4;
        }

        @Override
        public BytesInputCompressor getCompressor(CompressionCodecName codec) {
            return this;
        }

        @Override
        public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void release() {}
    }
}
