package io.staffa.writer.internal;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.storage.OutputFile;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Merges sorted runs. Of equal rows, the one from the earlier run comes first. */
final class RunMerger implements AutoCloseable {
    private final RowOrder order;
    private final List<RunReader> readers = new ArrayList<>();
    private final Iterator<Batch> lastRun;
    private final Batch merged;

    /** A run's current zone. */
    private static final class Head {
        final int run;
        final Batch rows;
        int next;

        Head(int run, Batch rows) {
            this.run = run;
            this.rows = rows;
        }
    }

    private RunMerger(Schema schema, RowOrder order, Iterator<Batch> lastRun) {
        this.lastRun = lastRun;
        this.order = order;
        this.merged = new Batch(schema);
    }

    /** Takes the runs on disk, and then one more, which may be empty. */
    static void merge(
            List<OutputFile> runs, Iterator<Batch> lastRun, Schema schema, RowOrder order, Consumer<Batch> target) {
        try (RunMerger merger = new RunMerger(schema, order, lastRun)) {
            runs.forEach(run -> merger.readers.add(new RunReader(run)));
            merger.mergeInto(target);
        }
    }

    private void mergeInto(Consumer<Batch> target) {
        PriorityQueue<Head> heads = new PriorityQueue<>((a, b) -> compare(a, a.next, b));
        for (int run = 0; run <= readers.size(); run++) {
            Batch rows = next(run);
            if (rows != null) {
                heads.add(new Head(run, rows));
            }
        }
        while (!heads.isEmpty()) {
            Head head = heads.remove();
            Head rival = heads.peek();
            int end = head.next + 1;
            while (end < head.rows.rowCount() && (rival == null || compare(head, end, rival) < 0)) {
                end++;
            }
            merged.appendRange(head.rows, head.next, end - head.next);
            head.next = end;
            if (end < head.rows.rowCount()) {
                heads.add(head);
                continue;
            }
            // Zones are bounded in bytes, so passing rows on whenever one ends bounds these too.
            target.accept(merged);
            merged.clear();
            Batch rows = next(head.run);
            if (rows != null) {
                heads.add(new Head(head.run, rows));
            }
        }
    }

    private @Nullable Batch next(int run) {
        return run < readers.size() ? readers.get(run).next() : lastRun.hasNext() ? lastRun.next() : null;
    }

    private int compare(Head head, int row, Head other) {
        int byKey = order.compare(head.rows, row, other.rows, other.next);
        return byKey != 0 ? byKey : Integer.compare(head.run, other.run);
    }

    @Override
    public void close() {
        readers.forEach(RunReader::close);
    }
}
