package io.staffa.convert.internal.importing.orc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DateColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DecimalColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.DoubleColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.ListColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.MapColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.StructColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;

/** Writes ORC files with the ORC library, from plain values. */
final class OrcFiles {
    private OrcFiles() {}

    static Path write(Path file, String type, List<List<Object>> rows, UnaryOperator<OrcFile.WriterOptions> settings)
            throws IOException {
        return write(file, TypeDescription.fromString(type), rows, settings);
    }

    static Path write(
            Path file, TypeDescription schema, List<List<Object>> rows, UnaryOperator<OrcFile.WriterOptions> settings)
            throws IOException {
        Configuration configuration = new Configuration(false);
        RawLocalFileSystem files = new RawLocalFileSystem();
        files.initialize(URI.create("file:///"), configuration);
        OrcFile.WriterOptions options = OrcFile.writerOptions(configuration)
                .fileSystem(files)
                .setSchema(schema)
                .overwrite(true)
                .useUTCTimestamp(true)
                .setProlepticGregorian(true);
        try (Writer writer =
                OrcFile.createWriter(new org.apache.hadoop.fs.Path(file.toUri()), settings.apply(options))) {
            VectorizedRowBatch batch = schema.createRowBatch(Math.max(1, rows.size()));
            for (List<Object> row : rows) {
                for (int column = 0; column < row.size(); column++) {
                    set(batch.cols[column], batch.size, row.get(column));
                }
                batch.size++;
            }
            writer.addRowBatch(batch);
        }
        return file;
    }

    /** Writes a file of the parts' stripes. */
    static Path join(Path file, Path... parts) throws IOException {
        OrcFile.mergeFiles(
                new org.apache.hadoop.fs.Path(file.toUri()),
                OrcFile.writerOptions(new Configuration()),
                Stream.of(parts)
                        .map(part -> new org.apache.hadoop.fs.Path(part.toUri()))
                        .toList());
        return file;
    }

    private static void set(ColumnVector vector, int row, Object value) {
        vector.ensureSize(row + 1, true);
        if (value == null) {
            vector.noNulls = false;
            vector.isNull[row] = true;
        } else if (value instanceof long[] secondsAndNanos) {
            TimestampColumnVector times = ((TimestampColumnVector) vector).setUsingProlepticCalendar(true);
            times.time[row] = secondsAndNanos[0] * 1000;
            times.nanos[row] = (int) secondsAndNanos[1];
        } else if (value instanceof LocalDate date) {
            ((DateColumnVector) vector).setUsingProlepticCalendar(true).vector[row] = date.toEpochDay();
        } else if (vector instanceof LongColumnVector longs) {
            longs.vector[row] = value instanceof Boolean truth ? (truth ? 1 : 0) : ((Number) value).longValue();
        } else if (vector instanceof DoubleColumnVector doubles) {
            doubles.vector[row] = ((Number) value).doubleValue();
        } else if (vector instanceof DecimalColumnVector decimals) {
            decimals.vector[row].set(HiveDecimal.create((BigDecimal) value));
        } else if (vector instanceof BytesColumnVector bytes) {
            byte[] data = value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value;
            bytes.setRef(row, data, 0, data.length);
        } else if (vector instanceof TimestampColumnVector times) {
            // A Timestamp is what old writers were given: Julian, and in the JVM's zone.
            times.setUsingProlepticCalendar(!(value instanceof Timestamp));
            times.setIsUTC(!(value instanceof Timestamp));
            times.set(
                    row,
                    value instanceof Timestamp old
                            ? old
                            : Timestamp.from(
                                    value instanceof LocalDateTime local
                                            ? local.toInstant(ZoneOffset.UTC)
                                            : (Instant) value));
        } else if (vector instanceof StructColumnVector struct) {
            int field = 0;
            for (Object member : ((Map<?, ?>) value).values()) {
                set(struct.fields[field++], row, member);
            }
        } else if (vector instanceof MapColumnVector map) {
            map.offsets[row] = map.childCount;
            map.lengths[row] = ((Map<?, ?>) value).size();
            ((Map<?, ?>) value).forEach((key, mapped) -> {
                set(map.keys, map.childCount, key);
                set(map.values, map.childCount++, mapped);
            });
        } else if (vector instanceof ListColumnVector list) {
            list.offsets[row] = list.childCount;
            list.lengths[row] = ((List<?>) value).size();
            ((List<?>) value).forEach(element -> set(list.child, list.childCount++, element));
        }
    }
}
