package io.staffa.table.internal.log;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.file.StoredColumns;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.stats.Level;
import io.staffa.format.internal.stats.Statistics;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The files' column bounds, in the table's types, under a tree of levels that cover ever more files. Thread-safe. */
final class GlobalIndex {
    private static final int FAN_OUT_BITS = 2;
    private static final int FAN_OUT = 1 << FAN_OUT_BITS;

    /** Building the tree costs as much as a few passes over all the files, which a table that is opened for one query would lose. */
    private static final int SEARCHES_WITHOUT_TREE = 3;

    private final Contents contents;
    private final Schema schema;

    /** From the files' own upwards. */
    private final List<Level> levels = new ArrayList<>();

    /** By column, its statistics for each file, and at each level above, once a query has asked. */
    private final AtomicReferenceArray<@Nullable Statistics> files;

    private final AtomicReferenceArray<Statistics @Nullable []> columns;
    private final AtomicInteger searches = new AtomicInteger();

    GlobalIndex(Contents contents) {
        this.contents = contents;
        this.schema = contents.layout().schema();
        this.files = new AtomicReferenceArray<>(schema.positionCount());
        this.columns = new AtomicReferenceArray<>(schema.positionCount());
        do {
            int depth = levels.size();
            levels.add(depth == 0 ? this::byFile : column -> levelsOf(column)[depth]);
        } while (unitsAt(levels.size() - 1) > FAN_OUT);
    }

    /** Returns the positions of the files that pass a cheaper test, and whose bounds do not rule a condition out. */
    IntStream withinBounds(Condition condition, IntPredicate cheaper) {
        IntStream.Builder found = IntStream.builder();
        // The bounds of hashed files all overlap.
        boolean usesTree = !contents.layout().isHashed()
                && searches.getAndUpdate(count -> Math.min(count + 1, SEARCHES_WITHOUT_TREE)) == SEARCHES_WITHOUT_TREE;
        int top = usesTree ? levels.size() - 1 : 0;
        descend(condition, top, 0, unitsAt(top), cheaper, found);
        return found.build();
    }

    Statistics byFile(int column) {
        Statistics known = files.get(column);
        if (known == null) {
            known = read(column);
            files.set(column, known);
        }
        return known;
    }

    private void descend(
            Condition condition, int depth, int first, int count, IntPredicate cheaper, IntConsumer found) {
        for (int unit = first, end = Math.min(unitsAt(depth), first + count); unit < end; unit++) {
            if (depth == 0 && !(contents.isLive(unit) && cheaper.test(unit))) {
                continue;
            }
            Condition residual = condition.residual(levels.get(depth), unit);
            if (residual.isFalse()) {
                continue;
            }
            if (depth == 0) {
                found.accept(unit);
            } else {
                descend(residual, depth - 1, unit * FAN_OUT, FAN_OUT, cheaper, found);
            }
        }
    }

    private int unitsAt(int depth) {
        return ((contents.positionCount() - 1) >> (FAN_OUT_BITS * depth)) + 1;
    }

    private Statistics[] levelsOf(int column) {
        Statistics[] known = columns.get(column);
        if (known == null) {
            known = new Statistics[levels.size()];
            known[0] = byFile(column);
            for (int depth = 1; depth < known.length; depth++) {
                known[depth] = known[depth - 1].coarsened(FAN_OUT);
            }
            columns.set(column, known);
        }
        return known;
    }

    private Statistics read(int column) {
        List<ColumnVector> bounds = new FileBounds(contents).ofColumn(column).fields();
        ColumnVector mins = bounds.get(0);
        ColumnVector maxes = bounds.get(1);
        LongVector stored = (LongVector) bounds.get(2);
        LongVector nulls = new LongVector(DataType.BIGINT);
        for (int file = 0; file < stored.size(); file++) {
            contents.check(mins.isNull(file) || !maxes.isNull(file), "a file has a lower bound but no upper");
            // A file that lacks the column has NULLs, and how many does not matter.
            nulls.appendLong(stored.isNull(file) ? 1 : stored.longAt(file));
        }
        return Statistics.withoutFlags(
                mins,
                maxes,
                nulls,
                StoredColumns.storedType(schema.field(column).type()));
    }
}
