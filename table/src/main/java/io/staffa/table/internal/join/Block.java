package io.staffa.table.internal.join;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.GeometryVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.spatial.Box;
import io.staffa.format.internal.spatial.Sphere;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.locationtech.jts.geom.Envelope;

/** Some rows of one side, held in memory. Each has a shape. */
final class Block {
    private final GeometryVector shapes;
    private final List<ColumnVector> columns;
    private final long firstRow;
    private final boolean last;
    private final @Nullable PreparedShape[] prepared;
    private @Nullable BoxTree tree;
    private long mostRowBytes;

    Block(Side side, Batch rows, long firstRow, boolean last) {
        this.shapes = (GeometryVector) rows.column(0);
        this.columns =
                side.columns().stream().map(field -> rows.column(field.name())).toList();
        this.firstRow = firstRow;
        this.last = last;
        this.prepared = new PreparedShape[IntStream.range(0, size()).allMatch(shapes::isPoint) ? 0 : size()];
    }

    int size() {
        return shapes.size();
    }

    GeometryVector shapes() {
        return shapes;
    }

    /** Returns the columns that the side gives to each pair. */
    List<ColumnVector> columns() {
        return columns;
    }

    /** Returns how many rows of its scan came before this block. */
    long firstRow() {
        return firstRow;
    }

    boolean isWholeScan() {
        return firstRow == 0 && last;
    }

    boolean hasOnlyPoints() {
        return prepared.length == 0;
    }

    boolean isPoint(int row) {
        return hasOnlyPoints() || shapes.isPoint(row);
    }

    /** Returns the block's tree, which is built once however many left blocks probe it. */
    BoxTree tree(Supplier<BoxTree> builder) {
        if (tree == null) {
            tree = builder.get();
        }
        return tree;
    }

    /** Returns a row that is not a point, which is decoded once. */
    PreparedShape shape(int row) {
        PreparedShape shape = prepared[row];
        if (shape == null) {
            shape = new PreparedShape(shapes.geometryAt(row));
            prepared[row] = shape;
        }
        return shape;
    }

    /** Returns the metres from a row to one of another block. One of the two is a point. */
    double metres(int row, Block other, int otherRow) {
        if (!isPoint(row)) {
            return other.metres(otherRow, this, row);
        }
        Sphere from = new Sphere(shapes.x(row), shapes.y(row));
        return other.isPoint(otherRow)
                ? from.metresTo(other.shapes.x(otherRow), other.shapes.y(otherRow))
                : from.metresTo(other.shape(otherRow).geometry());
    }

    Box box() {
        Envelope all = new Envelope();
        for (int row = 0; row < size(); row++) {
            all.expandToInclude(shapes.x(row), shapes.y(row));
            if (!isPoint(row)) {
                all.expandToInclude(shapes.xMax(row), shapes.yMax(row));
            }
        }
        return Box.of(all);
    }

    /** Returns a size that no row of the {@link #columns} exceeds. */
    long mostRowBytes() {
        if (mostRowBytes > 0) {
            return mostRowBytes;
        }
        for (ColumnVector column : columns) {
            long widest = Long.BYTES;
            for (int row = 0; !(column instanceof LongVector) && row < size(); row++) {
                widest = Math.max(widest, column.sizeInBytes(row, 1));
            }
            mostRowBytes += widest;
        }
        return mostRowBytes;
    }
}
