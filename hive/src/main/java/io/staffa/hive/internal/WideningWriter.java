package io.staffa.hive.internal;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hive's timestamps have both nanoseconds and every year, and a Staffa column has one or the other. So a column starts
 * in microseconds, and the rows so far are written again when its first finer value comes.
 */
final class WideningWriter {
    private static final int NANOSECOND_DIGITS = 9;

    private final Storage storage;
    private final String location;
    private final WriterOptions options;
    private Schema schema;
    private StaffaWriter writer;

    WideningWriter(Storage storage, String location, Schema schema, WriterOptions options) {
        this.storage = storage;
        this.location = location;
        this.options = options;
        this.schema = schema;
        writer = StaffaWriter.create(storage, location, schema, options);
    }

    void write(@Nullable Object[] row) {
        for (int column = 0; column < row.length; column++) {
            DataType type = schema.field(column).type();
            if (type.kind().hasTime()
                    && type.precision() < NANOSECOND_DIGITS
                    && row[column] instanceof Temporal time
                    && time.get(ChronoField.NANO_OF_SECOND) % 1000 != 0) {
                widen(column);
            }
        }
        writer.writeRow(row);
    }

    void commit() {
        writer.commit();
    }

    void abort() {
        writer.abort();
    }

    private void widen(int column) {
        Field field = schema.field(column);
        List<Field> fields = new ArrayList<>(schema.fields());
        fields.set(column, Field.of(field.name(), DataType.of(field.type().kind(), NANOSECOND_DIGITS, 0)));
        schema = Schema.of(fields);
        // The location is the task attempt's own, so no query sees this file.
        writer.commit();
        try (StaffaReader earlier = StaffaReader.open(storage, location);
                Result rows = earlier.scan().execute()) {
            writer = StaffaWriter.create(storage, location, schema, options);
            @Nullable Object[] values = new Object[schema.size()];
            rows.forEach(row -> {
                Arrays.setAll(values, row::value);
                writer.writeRow(values);
            });
        } catch (StaffaException e) {
            throw new StaffaException("Cannot keep the nanoseconds of " + field.name() + ": " + e.getMessage(), e);
        } finally {
            storage.delete(location);
        }
    }
}
