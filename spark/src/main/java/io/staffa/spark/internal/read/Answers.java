package io.staffa.spark.internal.read;

import io.staffa.format.Batch;
import io.staffa.reader.Scan;
import io.staffa.reader.Split;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;

/** What a task asks of its splits, and how it gives the answers to Spark. */
interface Answers {
    /** Returns the splits that the next query runs on, or null if no more are needed. */
    @Nullable
    List<Split> nextSplits();

    /** Completes a scan of the matching rows. */
    Scan query(Scan matching);

    /** Returns the batches for one of that scan's. Each is valid until the next. */
    Iterator<ColumnarBatch> toSpark(Batch answer);

    /** Returns the batches that were held back until every query had run. */
    default Iterator<ColumnarBatch> finish() {
        return Collections.emptyIterator();
    }
}
