package io.staffa.benchmarks.real;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Written by parquet-java and read back by DuckDB. The compact file has, for each column, its smallest V2 encoding. */
record ParquetFormat(Tuning tuning) implements RealFormat {
    private enum Encoding {
        DICTIONARY,
        DELTA_OR_PLAIN,
        BYTE_STREAM_SPLIT
    }

    @Override
    public void write(RealTable table, Path file) throws IOException {
        Map<String, Encoding> encodings = tuning == Tuning.COMPACT ? smallestEncodings(table, file) : Map.of();
        write(table, file, encodings);
    }

    @Override
    public void read(Path file, RealTable table) throws SQLException {
        table.load("read_parquet(?)", file);
    }

    private Map<String, Encoding> smallestEncodings(RealTable table, Path file) throws IOException {
        Map<String, Encoding> smallest = new HashMap<>();
        Map<String, Long> leastBytes = new HashMap<>();
        for (Encoding encoding : Encoding.values()) {
            write(
                    table,
                    file,
                    table.columns().stream().collect(Collectors.toMap(RealColumn::name, column -> encoding)));
            columnBytes(file).forEach((column, bytes) -> {
                if (bytes < leastBytes.getOrDefault(column, Long.MAX_VALUE)) {
                    leastBytes.put(column, bytes);
                    smallest.put(column, encoding);
                }
            });
            Files.delete(file);
        }
        return smallest;
    }

    private static Map<String, Long> columnBytes(Path file) throws IOException {
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file))) {
            return reader.getRowGroups().stream()
                    .flatMap(group -> group.getColumns().stream())
                    .collect(Collectors.toMap(
                            chunk -> chunk.getPath().toDotString(), ColumnChunkMetaData::getTotalSize, Long::sum));
        }
    }

    private void write(RealTable table, Path file, Map<String, Encoding> encodings) throws IOException {
        MessageType schema = schema(table);
        ExampleParquetWriter.Builder builder = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withWriterVersion(tuning == Tuning.COMPACT ? WriterVersion.PARQUET_2_0 : WriterVersion.PARQUET_1_0)
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .config("parquet.compression.codec.zstd.level", "3");
        encodings.forEach((column, encoding) -> builder.withDictionaryEncoding(column, encoding == Encoding.DICTIONARY)
                .withByteStreamSplitEncoding(column, encoding == Encoding.BYTE_STREAM_SPLIT));
        try (ParquetWriter<Group> writer = builder.build()) {
            for (int row = 0; row < table.rowCount(); row++) {
                Group group = new SimpleGroup(schema);
                for (int i = 0; i < table.columns().size(); i++) {
                    Object value = table.columns().get(i).values().get(row);
                    if (value instanceof Long number) {
                        group.add(i, number);
                    } else if (value instanceof Double number) {
                        group.add(i, number);
                    } else if (value instanceof String text) {
                        group.add(i, text);
                    }
                }
                writer.write(group);
            }
        }
    }

    private static MessageType schema(RealTable table) {
        return MessageTypeParser.parseMessageType(table.columns().stream()
                .map(column -> (column.isNullable() ? "optional " : "required ")
                        + switch (column.type()) {
                            case BIGINT -> "int64 " + column.name() + ";";
                            case DOUBLE -> "double " + column.name() + ";";
                            case TIMESTAMP -> "int64 " + column.name() + " (TIMESTAMP(MICROS,false));";
                            case STRING -> "binary " + column.name() + " (STRING);";
                        })
                .collect(Collectors.joining(" ", "message data { ", " }")));
    }
}
