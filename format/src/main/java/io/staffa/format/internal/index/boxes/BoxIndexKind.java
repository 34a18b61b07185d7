package io.staffa.format.internal.index.boxes;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.GeometryVector;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.IndexSite;
import java.util.List;

/** A kind that is stored as a {@link BoxTree}. Its columns are numbers, which for a geometry are its box's parts. */
public abstract class BoxIndexKind implements IndexKind {
    /** Returns whether this kind can divide rows along so many axes. */
    public abstract boolean takesAxes(int axes);

    /** Returns the positions of the parts of a geometry column's box, given that of the first. */
    public static List<Integer> partsFrom(int x) {
        return List.of(x, x + GeometryVector.Y, x + GeometryVector.X_MAX, x + GeometryVector.Y_MAX);
    }

    /** Returns an index's columns as users name them: the parts of a geometry's box are that geometry. */
    public static List<Integer> asNamed(Schema schema, List<Integer> columns) {
        for (int column = 0; column < schema.positionCount(); column++) {
            if (schema.field(column).type().kind() == TypeKind.GEOMETRY
                    && columns.equals(partsFrom(schema.firstFieldOf(column)))) {
                return List.of(column);
            }
        }
        return columns;
    }

    @Override
    public final Scope scope() {
        return Scope.FILE;
    }

    @Override
    public final boolean answers(Condition condition, List<Integer> columns) {
        return BoxTree.answers(condition, columns);
    }

    @Override
    public final boolean takesSecondColumn() {
        return true;
    }

    @Override
    public final boolean takes(DataType type) {
        return type.kind().isNumeric() && type.isLongBacked();
    }

    @Override
    public final ColumnVector keysOf(ColumnVector values) {
        return values;
    }

    @Override
    public final Index open(ByteReader header, IndexSite site) {
        MalformedException.check(site.types().stream().allMatch(this::takes), "a tree of boxes is not over numbers");
        BoxNode root = new BoxNode(header, site, site.entrySchema());
        site.checkEntries(root.node.entryCount());
        return new BoxTree(root);
    }
}
