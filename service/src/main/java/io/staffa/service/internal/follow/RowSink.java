package io.staffa.service.internal.follow;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.writer.StaffaWriter;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Fills one part of a change. It gathers rows itself, so that a refused value is not mistaken for a fault of storage. */
final class RowSink implements AutoCloseable {
    private static final int BATCH_ROWS = 64;

    private final StaffaWriter writer;
    private final Batch batch;

    RowSink(Schema schema, Function<Schema, StaffaWriter> part) {
        this.batch = new Batch(schema);
        this.writer = part.apply(schema);
    }

    void add(IntFunction<@Nullable Object> valueOfColumn) {
        for (int column = 0; column < batch.schema().size(); column++) {
            Object value = valueOfColumn.apply(column);
            try {
                batch.column(column).append(value);
            } catch (StaffaException e) {
                throw new UnfitValue(batch.schema().field(column), e);
            }
        }
        if (batch.rowCount() == BATCH_ROWS || batch.sizeInBytes() > 1 << 20) {
            writer.write(batch);
            batch.clear();
        }
    }

    void complete() {
        writer.write(batch);
        writer.commit();
    }

    @Override
    public void close() {
        writer.abort();
    }
}
