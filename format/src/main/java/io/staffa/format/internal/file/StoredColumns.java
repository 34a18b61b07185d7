package io.staffa.format.internal.file;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.ListVector;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.StructVector;
import io.staffa.format.internal.FieldPaths;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The columns that a file stores for a schema. The first are at the schema's own positions, struct fields included,
 * and have a value per row. The rest lie inside arrays and maps, and have a value per element. A struct's own column
 * says only where it is NULL, and a list's holds its lengths.
 */
public final class StoredColumns {
    /** The {@link #list} of a column that has a value per row. */
    public static final int NO_LIST = -1;

    private static final class Node {
        final Field field;
        final int parent;
        final int list;
        int firstChild;

        Node(Field field, int parent, int list) {
            this.field = field;
            this.parent = parent;
            this.list = list;
        }
    }

    private final List<Node> nodes = new ArrayList<>();

    public StoredColumns(Schema schema) {
        schema.fields().forEach(field -> nodes.add(new Node(field, -1, NO_LIST)));
        for (int column = 0; column < nodes.size(); column++) {
            addFields(column, field -> schema.field(nodes.size()));
        }
        for (int column = 0, perRow = nodes.size(); column < nodes.size(); column++) {
            Node node = nodes.get(column);
            if (node.field.type().kind().isList()) {
                node.firstChild = nodes.size();
                nodes.add(new Node(
                        Field.of(node.field.name() + "[]", node.field.type().elementType()), column, column));
            } else if (column >= perRow) {
                addFields(
                        column,
                        field -> Field.of(node.field.name() + "." + FieldPaths.part(field.name()), field.type()));
            }
        }
    }

    /** Returns what a column holds of some values: a struct's presence, a list's lengths, or else the values. */
    public static ColumnVector ownValues(ColumnVector values) {
        if (!values.type().kind().isNested()) {
            return values;
        }
        LongVector own = new LongVector(storedType(values.type()));
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                own.appendNull();
            } else {
                own.appendLong(values instanceof ListVector lists ? lists.lengths()[row] : 1);
            }
        }
        return own;
    }

    public int size() {
        return nodes.size();
    }

    boolean hasTypesOf(StoredColumns other) {
        return size() == other.size()
                && IntStream.range(0, size())
                        .allMatch(column -> storedType(column).equals(other.storedType(column))
                                && field(column).type().kind()
                                        == other.field(column).type().kind());
    }

    /** Returns a column's name, such as {@code items[].price}, and its type as users see it. */
    public Field field(int column) {
        return nodes.get(column).field;
    }

    /** Returns the type of a column's {@link #ownValues}. */
    public DataType storedType(int column) {
        return storedType(field(column).type());
    }

    /** Returns the innermost list whose elements a column has a value for, or {@link #NO_LIST}. */
    public int list(int column) {
        return nodes.get(column).list;
    }

    /** Returns the column of a list's element, or of a struct's first field, which its others follow. */
    public int firstChild(int column) {
        return nodes.get(column).firstChild;
    }

    /** Returns a column and all those inside it, each before its children. */
    public IntStream subtree(int column) {
        DataType type = field(column).type();
        int children =
                type.kind().hasFields() ? type.fields().size() : type.kind().isList() ? 1 : 0;
        return IntStream.concat(
                IntStream.of(column),
                IntStream.range(firstChild(column), firstChild(column) + children)
                        .flatMap(this::subtree));
    }

    /**
     * Returns each column's part of a batch that was filled by copying, so that its lists' elements have no gaps.
     * The columns inside a list that is in a group get no values, as the group's records hold those.
     */
    public List<ColumnVector> vectorsOf(Batch rows, IntPredicate isInGroup) {
        List<ColumnVector> vectors = new ArrayList<>();
        for (int column = 0; column < size(); column++) {
            Node node = nodes.get(column);
            if (node.list == NO_LIST) {
                vectors.add(rows.column(column));
            } else if (vectors.get(node.parent) instanceof StructVector struct) {
                vectors.add(struct.fields().get(column - firstChild(node.parent)));
            } else {
                vectors.add(
                        isInGroup.test(node.parent)
                                ? ColumnVector.of(node.field.type())
                                : ((ListVector) vectors.get(node.parent)).elements());
            }
        }
        return vectors;
    }

    private void addFields(int column, UnaryOperator<Field> naming) {
        Node node = nodes.get(column);
        if (node.field.type().kind().hasFields()) {
            node.firstChild = nodes.size();
            for (Field field : node.field.type().fields().fields()) {
                nodes.add(new Node(naming.apply(field), column, node.list));
            }
        }
    }

    public static DataType storedType(DataType type) {
        return type.kind().hasFields() ? DataType.BOOLEAN : type.kind().isList() ? DataType.BIGINT : type;
    }
}
