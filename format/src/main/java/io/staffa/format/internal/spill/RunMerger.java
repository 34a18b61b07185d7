package io.staffa.format.internal.spill;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.sort.RowOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Merges sorted runs. Of equal rows, the one from the earlier run comes first. Each step takes from every run's batch
 * the rows up to the least of those batches' last rows, and sorts them together, so that rows are moved in bulk.
 */
final class RunMerger implements Batches {
    private final RowOrder order;
    private final List<Head> heads = new ArrayList<>();
    private final Batch taken;
    private final Batch merged;

    /** A run's current batch. */
    private static final class Head {
        final Batches run;
        Batch rows;
        int next;
        boolean ended;

        Head(Batches run, Batch none) {
            this.run = run;
            this.rows = none;
        }

        boolean hasRows() {
            while (!ended && next == rows.rowCount()) {
                Batch more = run.next();
                ended = more == null;
                rows = more == null ? rows : more;
                next = 0;
            }
            return !ended;
        }
    }

    /** Takes the runs on disk, and then one more, which may be empty. */
    RunMerger(List<Run> runs, Batches lastRun, Schema schema, RowOrder order) {
        this.order = order;
        this.taken = new Batch(schema);
        this.merged = new Batch(schema);
        Batch none = new Batch(schema);
        try {
            runs.forEach(run -> heads.add(new Head(run.read(), none)));
        } catch (RuntimeException e) {
            close();
            throw e;
        }
        heads.add(new Head(lastRun, none));
    }

    @Override
    public @Nullable Batch next() {
        Head least = null;
        for (Head head : heads) {
            if (head.hasRows() && (least == null || compareToLast(head, head.rows.rowCount() - 1, least) < 0)) {
                least = head;
            }
        }
        if (least == null) {
            return null;
        }
        taken.clear();
        boolean takesTies = true;
        for (Head head : heads) {
            if (!head.ended) {
                int end = endOfRowsBefore(head, least, takesTies);
                taken.appendRange(head.rows, head.next, end - head.next);
                head.next = end;
            }
            takesTies &= head != least;
        }
        merged.clear();
        merged.appendRows(taken, order.sort(taken), 0, taken.rowCount());
        return merged;
    }

    private int endOfRowsBefore(Head head, Head bound, boolean takesTies) {
        int low = head.next;
        for (int high = head.rows.rowCount(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (compareToLast(head, middle, bound) < (takesTies ? 1 : 0)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private int compareToLast(Head head, int row, Head other) {
        return order.compare(head.rows, row, other.rows, other.rows.rowCount() - 1);
    }

    @Override
    public void close() {
        heads.forEach(head -> head.run.close());
    }
}
