package io.staffa.convert.internal.importing.parquet;

import io.staffa.convert.internal.importing.columnar.PandasMetadata.RangeIndex;
import io.staffa.convert.internal.importing.columnar.ShapeColumn;
import io.staffa.convert.internal.importing.conversion.Conversion;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.GeometryVector;
import io.staffa.format.ListVector;
import io.staffa.format.LongVector;
import io.staffa.format.StructVector;
import io.staffa.format.TypeKind;
import java.util.List;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/**
 * Adds a column's values to a vector, one at a time. The levels of its first primitive column say where a value is
 * NULL and where a list ends.
 */
abstract class Assembler {
    final ColumnReader[] leaves;
    private final boolean nullable;

    private Assembler(ColumnReader[] leaves, Field target) {
        this.leaves = leaves;
        this.nullable = target.nullable();
    }

    /** Returns the assembler of a node, or of NULLs if the file has none, given the readers of all its columns. */
    static Assembler of(@Nullable Node node, Field target, List<ColumnReader> readers) {
        if (node == null) {
            return new Nulls(new ColumnReader[0], target);
        }
        ColumnReader[] leaves =
                readers.subList(node.firstLeaf(), node.endLeaf()).toArray(ColumnReader[]::new);
        ColumnMapping mapping = node.mapping();
        if (node.isAlwaysNull()) {
            return new Nulls(leaves, target);
        }
        Conversion.requireShape(node.type(), target.type());
        ShapeColumn shapes = node.shapes();
        if (shapes != null) {
            Node stored = node.children().get(0);
            return new Shapes(leaves, target, shapes, stored.type(), of(stored, stored.field(), readers));
        }
        if (mapping != null) {
            return new Flat(leaves, target, mapping.decoderTo(target));
        }
        return target.type().kind().isList()
                ? new Lists(leaves, target, node, readers)
                : new Structs(leaves, target, node, readers);
    }

    /** Returns the assembler of an index that no column stores, starting at a row. */
    static Assembler of(RangeIndex index, Field target, long firstRow) {
        LongVector value = new LongVector(DataType.BIGINT);
        Conversion conversion = new Conversion(DataType.BIGINT, target);
        return new Assembler(new ColumnReader[0], target) {
            private long row = firstRow;

            @Override
            void append(ColumnVector out) {
                value.clear();
                value.appendLong(index.at(row++));
                conversion.append(value, 0, out);
            }
        };
    }

    abstract void append(ColumnVector out);

    final void appendNull(ColumnVector out) {
        Conversion.appendNull(nullable, out);
    }

    /** Passes a NULL or an empty list, for which each primitive column below has one entry. */
    final void skip(int definitionLevel) {
        for (ColumnReader leaf : leaves) {
            requireAgreement(leaf.getCurrentDefinitionLevel() == definitionLevel);
            leaf.consume();
        }
    }

    /** Checks that no primitive column has more entries for the row that was just added. */
    final void requireRowEnd() {
        for (ColumnReader leaf : leaves) {
            requireAgreement(leaf.getCurrentRepetitionLevel() == 0);
        }
    }

    private static void requireAgreement(boolean agreed) {
        if (!agreed) {
            throw new ParquetDecodingException("the levels of a nested column do not agree");
        }
    }

    static final class Flat extends Assembler {
        final ColumnReader reader;
        final ValueDecoder decoder;
        final int present;

        private Flat(ColumnReader[] leaves, Field target, ValueDecoder decoder) {
            super(leaves, target);
            this.reader = leaves[0];
            this.decoder = decoder;
            this.present = reader.getDescriptor().getMaxDefinitionLevel();
        }

        @Override
        void append(ColumnVector out) {
            if (reader.getCurrentDefinitionLevel() == present) {
                decoder.append(reader, out);
            } else {
                appendNull(out);
            }
            reader.consume();
        }
    }

    private static final class Nulls extends Assembler {
        Nulls(ColumnReader[] leaves, Field target) {
            super(leaves, target);
        }

        @Override
        void append(ColumnVector out) {
            appendNull(out);
            for (ColumnReader leaf : leaves) {
                leaf.consume();
            }
        }
    }

    private static final class Shapes extends Assembler {
        private final ShapeColumn column;
        private final Assembler stored;
        private final ColumnVector storedValue;
        private final GeometryVector shape;
        private final Conversion conversion;

        Shapes(ColumnReader[] leaves, Field target, ShapeColumn column, DataType storedType, Assembler stored) {
            super(leaves, target);
            this.column = column;
            this.stored = stored;
            storedValue = ColumnVector.of(storedType);
            shape = new GeometryVector(column.type());
            conversion = new Conversion(column.type(), target);
        }

        @Override
        void append(ColumnVector out) {
            storedValue.clear();
            shape.clear();
            stored.append(storedValue);
            column.append(storedValue, 0, shape);
            conversion.append(shape, 0, out);
        }
    }

    private static final class Structs extends Assembler {
        private final int present;
        private final Assembler[] fields;

        Structs(ColumnReader[] leaves, Field target, Node node, List<ColumnReader> readers) {
            super(leaves, target);
            present = node.levels().definition();
            fields = target.type().fields().fields().stream()
                    .map(field -> of(node.child(field.name()), field, readers))
                    .toArray(Assembler[]::new);
        }

        @Override
        void append(ColumnVector out) {
            int level = leaves[0].getCurrentDefinitionLevel();
            if (level < present) {
                appendNull(out);
                skip(level);
                return;
            }
            List<ColumnVector> vectors = ((StructVector) out).fields();
            for (int i = 0; i < fields.length; i++) {
                fields[i].append(vectors.get(i));
            }
            out.grow(1);
        }
    }

    private static final class Lists extends Assembler {
        private final int present;
        private final int continued;
        private final Assembler element;

        Lists(ColumnReader[] leaves, Field target, Node node, List<ColumnReader> readers) {
            super(leaves, target);
            present = node.levels().definition();
            continued = node.levels().repetition() + 1;
            DataType type = target.type();
            Field elements = new Field("element", type.elementType(), type.kind() == TypeKind.ARRAY);
            element = of(node.children().get(0), elements, readers);
        }

        @Override
        void append(ColumnVector out) {
            ListVector lists = (ListVector) out;
            int level = leaves[0].getCurrentDefinitionLevel();
            if (level <= present) {
                if (level < present) {
                    appendNull(out);
                } else {
                    lists.appendList(0);
                }
                skip(level);
                return;
            }
            int length = 0;
            do {
                element.append(lists.elements());
                length++;
            } while (leaves[0].getCurrentRepetitionLevel() == continued);
            Conversion.endList(lists, length);
        }
    }
}
