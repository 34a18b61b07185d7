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
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Hive's timestamps have both nanoseconds and every year, and a Staffa column has one or the other. So a column, or a
 * part of a nested one, starts in microseconds, and the rows so far are written again when its first finer value comes.
 */
final class WideningWriter {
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
            DataType needed = Nanoseconds.holding(type, row[column]);
            if (!needed.equals(type)) {
                widen(column, needed);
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

    private void widen(int column, DataType type) {
        Field field = schema.field(column);
        schema = Nanoseconds.withType(schema, column, type);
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
