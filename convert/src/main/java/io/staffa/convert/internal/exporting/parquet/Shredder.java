package io.staffa.convert.internal.exporting.parquet;

import static java.util.Objects.requireNonNull;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.GeometryVector;
import io.staffa.format.ListVector;
import io.staffa.format.LongVector;
import io.staffa.format.StructVector;
import io.staffa.format.TypeKind;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnWriteStore;
import org.apache.parquet.column.ColumnWriter;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Splits a column's values into Parquet's primitive columns, with their repetition and definition levels. */
abstract class Shredder {
    private final boolean nullable;

    private Shredder(Field field) {
        nullable = field.nullable();
    }

    /** Takes the field's primitive columns from {@code leaves}. {@code lists} is how many lie around it. */
    static Shredder of(Field field, int lists, Iterator<ColumnDescriptor> leaves, ColumnWriteStore store) {
        TypeKind kind = field.type().kind();
        if (kind.isList()) {
            Field element = new Field("element", field.type().elementType(), kind == TypeKind.ARRAY);
            return new Lists(field, lists + 1, of(element, lists + 1, leaves, store));
        }
        if (kind == TypeKind.STRUCT) {
            return new Structs(
                    field,
                    field.type().fields().fields().stream()
                            .map(member -> of(member, lists, leaves, store))
                            .toList());
        }
        ColumnDescriptor leaf = leaves.next();
        return new Flat(field, leaf.getPrimitiveType().getPrimitiveTypeName(), store.getColumnWriter(leaf));
    }

    /** Writes one value, given the definition level of what holds it. */
    final void write(ColumnVector values, int row, int repetition, int definition) {
        if (values.isNull(row)) {
            writeAbsent(repetition, definition);
        } else {
            writePresent(values, row, repetition, nullable ? definition + 1 : definition);
        }
    }

    abstract void writePresent(ColumnVector values, int row, int repetition, int definition);

    /** Gives each primitive column below one entry without a value. */
    abstract void writeAbsent(int repetition, int definition);

    private static final class Flat extends Shredder {
        private final PrimitiveTypeName physical;
        private final ColumnWriter out;

        Flat(Field field, PrimitiveTypeName physical, ColumnWriter out) {
            super(field);
            this.physical = physical;
            this.out = out;
        }

        @Override
        void writePresent(ColumnVector values, int row, int repetition, int definition) {
            switch (physical) {
                case BOOLEAN -> out.write(((LongVector) values).longAt(row) != 0, repetition, definition);
                case INT32 -> out.write((int) ((LongVector) values).longAt(row), repetition, definition);
                case INT64 -> out.write(((LongVector) values).longAt(row), repetition, definition);
                case FLOAT -> out.write(((LongVector) values).floatAt(row), repetition, definition);
                case DOUBLE -> out.write(((LongVector) values).doubleAt(row), repetition, definition);
                case BINARY -> out.write(bytes(values, row), repetition, definition);
                default -> out.write(wideDecimal(values, row), repetition, definition);
            }
        }

        @Override
        void writeAbsent(int repetition, int definition) {
            out.writeNull(repetition, definition);
        }

        private static Binary bytes(ColumnVector vector, int row) {
            if (vector instanceof GeometryVector shapes) {
                return Binary.fromConstantByteArray(shapes.wkbAt(row));
            }
            BytesVector values = (BytesVector) vector;
            return Binary.fromReusedByteArray(values.data(), values.starts()[row], values.lengths()[row]);
        }

        /** Big-endian two's complement. */
        private static Binary wideDecimal(ColumnVector values, int row) {
            byte[] digits = ((BigDecimal) requireNonNull(values.value(row)))
                    .unscaledValue()
                    .toByteArray();
            byte[] padded = new byte[ParquetTypes.WIDE_DECIMAL_BYTES];
            Arrays.fill(padded, (byte) (digits[0] < 0 ? -1 : 0));
            System.arraycopy(digits, 0, padded, padded.length - digits.length, digits.length);
            return Binary.fromConstantByteArray(padded);
        }
    }

    private static final class Structs extends Shredder {
        private final List<Shredder> fields;

        Structs(Field field, List<Shredder> fields) {
            super(field);
            this.fields = fields;
        }

        @Override
        void writePresent(ColumnVector values, int row, int repetition, int definition) {
            List<ColumnVector> vectors = ((StructVector) values).fields();
            for (int i = 0; i < fields.size(); i++) {
                fields.get(i).write(vectors.get(i), row, repetition, definition);
            }
        }

        @Override
        void writeAbsent(int repetition, int definition) {
            for (Shredder field : fields) {
                field.writeAbsent(repetition, definition);
            }
        }
    }

    private static final class Lists extends Shredder {
        private final int continued;
        private final Shredder element;

        Lists(Field field, int continued, Shredder element) {
            super(field);
            this.continued = continued;
            this.element = element;
        }

        @Override
        void writePresent(ColumnVector values, int row, int repetition, int definition) {
            ListVector lists = (ListVector) values;
            int start = lists.starts()[row];
            int length = lists.lengths()[row];
            if (length == 0) {
                writeAbsent(repetition, definition);
            }
            for (int i = 0; i < length; i++) {
                element.write(lists.elements(), start + i, i == 0 ? repetition : continued, definition + 1);
            }
        }

        @Override
        void writeAbsent(int repetition, int definition) {
            element.writeAbsent(repetition, definition);
        }
    }
}
