package io.staffa.spark.internal.read;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.reader.Result;
import io.staffa.reader.ScanStats;
import io.staffa.reader.Split;
import io.staffa.reader.SplitReader;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;
import org.apache.spark.sql.connector.read.PartitionReader;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** Runs a task's queries in turn, and counts what they read. */
final class TaskReader implements PartitionReader<ColumnarBatch> {
    private final ScanTask task;
    private final SplitReader reader;
    private final Filter filter;
    private final Deque<Answers> passes;
    private final Answers counted;
    private @Nullable Result result;
    private Iterator<ColumnarBatch> pending = Collections.emptyIterator();
    private @Nullable ColumnarBatch current;
    private long blockletsRead;
    private long zonesRead;

    /** Takes the passes over the rows. The first is counted, as any other reads the same zones. */
    TaskReader(ScanTask task, SplitReader reader, Filter filter, List<Answers> passes) {
        this.task = task;
        this.reader = reader;
        this.filter = filter;
        this.passes = new ArrayDeque<>(passes);
        this.counted = passes.get(0);
    }

    @Override
    public boolean next() {
        while (!pending.hasNext()) {
            Answers answers = passes.peek();
            if (answers == null) {
                return false;
            }
            if (result == null) {
                List<Split> splits = answers.nextSplits();
                if (splits == null) {
                    pending = passes.remove().finish();
                    continue;
                }
                result = answers.query(reader.scan(splits).filter(filter)).execute();
            }
            Batch answer = result.nextBatch();
            if (answer == null) {
                endQuery();
            } else {
                pending = answers.toSpark(answer);
            }
        }
        current = pending.next();
        return true;
    }

    @Override
    public ColumnarBatch get() {
        return requireNonNull(current);
    }

    @Override
    public CustomTaskMetric[] currentMetricsValues() {
        ScanStats running = result == null || passes.peek() != counted ? null : result.stats();
        return ScanMetrics.of(
                task,
                blockletsRead + (running == null ? 0 : running.blockletsRead()),
                zonesRead + (running == null ? 0 : running.zonesRead()),
                reader.bytesRead());
    }

    @Override
    public void close() {
        try (reader) {
            endQuery();
        }
    }

    private void endQuery() {
        Result ending = result;
        result = null;
        if (ending != null) {
            ending.close();
        }
        if (ending != null && passes.peek() == counted) {
            blockletsRead += ending.stats().blockletsRead();
            zonesRead += ending.stats().zonesRead();
        }
    }
}
