package io.staffa.table.internal.partition;

import io.staffa.format.Batch;
import io.staffa.format.internal.order.Axes;
import io.staffa.format.internal.order.AxisBounds;
import io.staffa.format.internal.order.Pivot;
import io.staffa.format.internal.order.SpatialOrder;
import io.staffa.format.internal.order.Tile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts space into cells where a sample says, and numbers them depth first, so that neighbours' numbers are close. */
final class CellPartitioner implements Partitioner {
    /** Keys up to and including the bound go to the first cell. */
    private record Halves(int axis, long bound, Cell first, Cell second) {}

    private static final class Cell {
        long[][] sample;

        @Nullable
        Halves halves;

        int number;

        Cell(long[][] sample) {
            this.sample = sample;
        }

        int size() {
            return sample[0].length;
        }

        AxisBounds extent() {
            return AxisBounds.of(sample, 0, size());
        }

        /** Returns the two halves, or null and stays whole if one would be empty. */
        @Nullable
        Halves cut(int axis, long bound) {
            long[] along = sample[axis];
            int[] first = IntStream.range(0, size())
                    .filter(row -> along[row] <= bound)
                    .toArray();
            if (first.length > 0 && first.length < size()) {
                int[] second = IntStream.range(0, size())
                        .filter(row -> along[row] > bound)
                        .toArray();
                halves = new Halves(axis, bound, part(first), part(second));
                sample = new long[sample.length][0];
            }
            return halves;
        }

        private Cell part(int[] rows) {
            return new Cell(Arrays.stream(sample)
                    .map(keys -> Arrays.stream(rows).mapToLong(row -> keys[row]).toArray())
                    .toArray(long[][]::new));
        }
    }

    private final Axes axes;
    private final Cell root;
    private final int count;

    private CellPartitioner(Axes axes, Cell root) {
        this.axes = axes;
        this.root = root;
        int leaves = 0;
        for (Deque<Cell> open = new ArrayDeque<>(List.of(root)); !open.isEmpty(); ) {
            Cell cell = open.pop();
            if (cell.halves == null) {
                cell.number = leaves++;
            } else {
                open.push(cell.halves.second);
                open.push(cell.halves.first);
            }
        }
        this.count = leaves;
    }

    /** Cuts cells with even shares of the sample, as KD or STR order cuts zones. */
    static CellPartitioner tiled(SpatialOrder.Kind kind, int parts, Batch sample) {
        Axes axes = axesOf(sample);
        Cell root = new Cell(axes.keys(sample));
        tile(root, new Tile.Rule(kind, axes, 1, 1).whole(parts));
        return new CellPartitioner(axes, root);
    }

    /** Quarters the fullest cell at the middle of its rows' box, until there are enough. */
    static CellPartitioner quadtree(int parts, Batch sample) {
        Axes axes = axesOf(sample);
        Cell root = new Cell(axes.keys(sample));
        Queue<Cell> open =
                new PriorityQueue<>(Comparator.comparingInt(Cell::size).reversed());
        open.add(root);
        for (int cells = 1; cells < parts && !open.isEmpty(); ) {
            Cell fullest = open.remove();
            AxisBounds extent = fullest.extent();
            List<Cell> pieces = List.of(fullest);
            for (int axis = 0; axis < axes.count(); axis++) {
                List<Cell> smaller = new ArrayList<>();
                for (Cell piece : pieces) {
                    Halves halves = cells < parts ? piece.cut(axis, middle(extent, axis)) : null;
                    smaller.addAll(halves == null ? List.of(piece) : List.of(halves.first, halves.second));
                    cells += halves == null ? 0 : 1;
                }
                pieces = smaller;
            }
            if (pieces.size() > 1) {
                open.addAll(pieces);
            }
        }
        return new CellPartitioner(axes, root);
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public int partitionOf(Batch keys, int row) {
        Cell cell = root;
        for (Halves halves = cell.halves; halves != null; halves = cell.halves) {
            cell = axes.key(keys, halves.axis, row) <= halves.bound ? halves.first : halves.second;
        }
        return cell.number;
    }

    private static Axes axesOf(Batch sample) {
        return new Axes(
                IntStream.range(0, sample.schema().size()).toArray(),
                sample.schema().size() == 1);
    }

    private static long middle(AxisBounds extent, int axis) {
        long low = extent.low(axis);
        return extent.radius(axis) == 0 ? low : Axes.keyOf(Axes.coordinateOf(low) + extent.radius(axis));
    }

    /** The tile counts partitions, not rows. */
    private static void tile(Cell cell, Tile tile) {
        if (tile.isLeaf()) {
            return;
        }
        AxisBounds extent = cell.extent();
        Tile.Cut cut = tile.cut(extent);
        long rank = cell.size() * cut.first().rows() / tile.rows();
        // Equal keys stay together, so an axis on which all are equal gives way to the next.
        for (int tried = 0; tried < extent.axes(); tried++) {
            int axis = (cut.axis() + tried) % extent.axes();
            long[] keys = cell.sample[axis];
            Pivot pivot = Pivot.at(rank, visitor -> visitor.visit(keys, 0, keys.length), extent, axis);
            Halves halves = cell.cut(axis, pivot.ties() < rank ? pivot.key() - 1 : pivot.key());
            if (halves != null) {
                tile(halves.first, cut.first());
                tile(halves.second, cut.second());
                return;
            }
        }
    }
}
