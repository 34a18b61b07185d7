package io.staffa.benchmarks.real;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.jspecify.annotations.Nullable;

/** ORC, with timestamps in UTC so that the machine's zone changes nothing. */
record OrcFormat(Tuning tuning) implements RealFormat {
    @Override
    public void write(RealTable table, Path file) throws IOException {
        TypeDescription schema = TypeDescription.createStruct();
        table.columns()
                .forEach(column -> schema.addField(
                        column.name(), TypeDescription.fromString(column.type().name())));
        Configuration configuration = new Configuration();
        configuration.set("orc.compression.zstd.level", "3");
        if (tuning == Tuning.COMPACT) {
            configuration.set("orc.encoding.strategy", "COMPRESSION");
            configuration.set("orc.compression.strategy", "COMPRESSION");
        }
        OrcFile.WriterOptions options = OrcFile.writerOptions(configuration)
                .setSchema(schema)
                .compress(CompressionKind.ZSTD)
                .useUTCTimestamp(true);
        VectorizedRowBatch batch = schema.createRowBatch();
        try (Writer writer = OrcFile.createWriter(new org.apache.hadoop.fs.Path(file.toUri()), options)) {
            for (int first = 0; first < table.rowCount(); first += batch.getMaxSize()) {
                batch.reset();
                batch.size = Math.min(batch.getMaxSize(), table.rowCount() - first);
                for (int column = 0; column < batch.numCols; column++) {
                    for (int i = 0; i < batch.size; i++) {
                        set(
                                batch.cols[column],
                                i,
                                table.columns().get(column).values().get(first + i));
                    }
                }
                writer.addRowBatch(batch);
            }
        }
    }

    @Override
    public void read(Path file, RealTable table) throws IOException {
        OrcFile.ReaderOptions options =
                OrcFile.readerOptions(new Configuration()).useUTCTimestamp(true);
        try (Reader reader = OrcFile.createReader(new org.apache.hadoop.fs.Path(file.toUri()), options);
                RecordReader rows = reader.rows()) {
            VectorizedRowBatch batch = reader.getSchema().createRowBatch();
            while (rows.nextBatch(batch)) {
                for (int column = 0; column < batch.numCols; column++) {
                    ColumnVector vector = batch.cols[column];
                    for (int i = 0; i < batch.size; i++) {
                        table.columns().get(column).values().add(value(vector, vector.isRepeating ? 0 : i));
                    }
                }
            }
        }
    }

    private static void set(ColumnVector vector, int row, @Nullable Object value) {
        if (value == null) {
            vector.noNulls = false;
            vector.isNull[row] = true;
        } else if (vector instanceof TimestampColumnVector times) {
            times.set(row, Timestamp.from(Instant.EPOCH.plus((Long) value, ChronoUnit.MICROS)));
        } else if (vector instanceof LongColumnVector longs) {
            longs.vector[row] = (Long) value;
        } else if (vector instanceof DoubleColumnVector doubles) {
            doubles.vector[row] = (Double) value;
        } else {
            ((BytesColumnVector) vector).setVal(row, ((String) value).getBytes(StandardCharsets.UTF_8));
        }
    }

    private static @Nullable Object value(ColumnVector vector, int row) {
        if (!vector.noNulls && vector.isNull[row]) {
            return null;
        } else if (vector instanceof TimestampColumnVector times) {
            return ChronoUnit.MICROS.between(
                    Instant.EPOCH, times.asScratchTimestamp(row).toInstant());
        } else if (vector instanceof LongColumnVector longs) {
            return longs.vector[row];
        } else if (vector instanceof DoubleColumnVector doubles) {
            return doubles.vector[row];
        }
        BytesColumnVector strings = (BytesColumnVector) vector;
        return new String(strings.vector[row], strings.start[row], strings.length[row], StandardCharsets.UTF_8);
    }
}
