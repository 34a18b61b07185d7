package io.staffa.spark.internal.types;

import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.ListVector;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.StructVector;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** Gathers some columns of Spark's rows into batches. */
public final class RowBatcher {
    private static final int BATCH_ROWS = 1024;
    private static final long BATCH_BYTES = 4 << 20;

    private interface Appender {
        void append(SpecializedGetters row, int position);
    }

    private final Batch batch;
    private final int[] positions;
    private final Appender[] appenders;

    /** Takes some of the rows' columns, in the types that {@link StaffaTypes} gives them. */
    public RowBatcher(StructType columns, Schema taken) {
        this.batch = new Batch(taken);
        this.positions = taken.names().stream().mapToInt(columns::fieldIndex).toArray();
        this.appenders = IntStream.range(0, positions.length)
                .mapToObj(i -> appender(columns.fields()[positions[i]].dataType(), batch.column(i)))
                .toArray(Appender[]::new);
    }

    /**
     * Returns some more rows, of which there must be one. The batch is valid until the next call.
     *
     * @param takesMore sees each row, and may end the batch with it
     */
    public Batch next(Iterator<InternalRow> rows, Predicate<InternalRow> takesMore) {
        batch.clear();
        while (rows.hasNext()) {
            InternalRow row = rows.next();
            append(row);
            if (!takesMore.test(row) || isFull()) {
                break;
            }
        }
        return batch;
    }

    public void forEachBatch(Iterator<InternalRow> rows, Consumer<Batch> consumer) {
        while (rows.hasNext()) {
            consumer.accept(next(rows, row -> true));
        }
    }

    /** For rows that are handed in one by one: adds one, and passes the batch on if that fills it. */
    public void add(InternalRow row, Consumer<Batch> consumer) {
        append(row);
        if (isFull()) {
            flush(consumer);
        }
    }

    public void flush(Consumer<Batch> consumer) {
        if (batch.rowCount() > 0) {
            consumer.accept(batch);
            batch.clear();
        }
    }

    /** Sizes are looked at ever less often, as narrow rows are the usual ones. */
    private boolean isFull() {
        int count = batch.rowCount();
        return count == BATCH_ROWS || (Integer.bitCount(count) == 1 && batch.sizeInBytes() > BATCH_BYTES);
    }

    private void append(InternalRow row) {
        for (int i = 0; i < appenders.length; i++) {
            try {
                appenders[i].append(row, positions[i]);
            } catch (StaffaException e) {
                throw new StaffaException("Column \"" + batch.schema().field(i).name() + "\": " + e.getMessage(), e);
            }
        }
    }

    private static Appender appender(DataType type, ColumnVector out) {
        Appender present = out instanceof LongVector longs
                ? ofLongs(type, longs)
                : out instanceof BytesVector bytes ? ofBytes(type, bytes) : ofNested(type, out);
        return (row, position) -> {
            if (row.isNullAt(position)) {
                out.appendNull();
            } else {
                present.append(row, position);
            }
        };
    }

    private static Appender ofLongs(DataType type, LongVector out) {
        io.staffa.format.DataType stored = out.type();
        return switch (stored.kind()) {
            case BOOLEAN -> (row, position) -> out.appendLong(row.getBoolean(position) ? 1 : 0);
            case TINYINT -> (row, position) -> out.appendLong(row.getByte(position));
            case SMALLINT -> (row, position) -> out.appendLong(row.getShort(position));
            case INT, DATE -> (row, position) -> out.appendLong(row.getInt(position));
            case BIGINT -> (row, position) -> out.appendLong(row.getLong(position));
            case FLOAT -> (row, position) -> out.appendFloat(row.getFloat(position));
            case DOUBLE -> (row, position) -> out.appendDouble(row.getDouble(position));
            case DECIMAL ->
                (row, position) -> {
                    Decimal value = row.getDecimal(position, stored.precision(), stored.scale());
                    if (value.scale() == stored.scale()) {
                        out.appendLong(value.toUnscaledLong());
                    } else {
                        out.append(value.toJavaBigDecimal());
                    }
                };
            default -> {
                TimeUnits units = TimeUnits.of(stored, type);
                yield (row, position) -> out.appendLong(units.toStored(row.getLong(position)));
            }
        };
    }

    private static Appender ofBytes(DataType type, BytesVector out) {
        if (type instanceof DecimalType decimal) {
            return (row, position) -> out.append(row.getDecimal(position, decimal.precision(), decimal.scale())
                    .toJavaBigDecimal());
        }
        boolean isText = type instanceof StringType;
        return (row, position) -> {
            byte[] bytes = isText ? row.getUTF8String(position).getBytes() : row.getBinary(position);
            out.appendBytes(bytes, 0, bytes.length);
        };
    }

    private static Appender ofNested(DataType type, ColumnVector out) {
        if (type instanceof StructType struct) {
            List<ColumnVector> vectors = ((StructVector) out).fields();
            List<Appender> fields = IntStream.range(0, vectors.size())
                    .mapToObj(i -> appender(struct.fields()[i].dataType(), vectors.get(i)))
                    .toList();
            return (row, position) -> {
                InternalRow value = row.getStruct(position, fields.size());
                for (int i = 0; i < fields.size(); i++) {
                    fields.get(i).append(value, i);
                }
                out.grow(1);
            };
        }
        if (type instanceof ArrayType array) {
            ListVector lists = (ListVector) out;
            Appender element = appender(array.elementType(), lists.elements());
            return (row, position) -> lists.appendList(appendAll(row.getArray(position), element));
        }
        if (type instanceof MapType map) {
            ListVector lists = (ListVector) out;
            StructVector entries = (StructVector) lists.elements();
            Appender key = appender(map.keyType(), entries.fields().get(0));
            Appender value = appender(map.valueType(), entries.fields().get(1));
            return (row, position) -> {
                MapData given = row.getMap(position);
                appendAll(given.keyArray(), key);
                entries.grow(appendAll(given.valueArray(), value));
                lists.appendList(given.numElements());
            };
        }
        return (row, position) -> out.append(row.getBinary(position));
    }

    private static int appendAll(ArrayData values, Appender appender) {
        for (int i = 0; i < values.numElements(); i++) {
            appender.append(values, i);
        }
        return values.numElements();
    }
}
