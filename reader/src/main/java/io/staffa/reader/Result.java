package io.staffa.reader;

import io.staffa.format.Batch;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** A query's answer, read once, as batches or as rows. Not thread-safe. */
public interface Result extends Iterable<Row>, AutoCloseable {
    /** Returns the answer's columns. */
    Schema schema();

    /** Returns the next rows, never none, or null at the end. The batch is valid until the next call or closing. */
    @Nullable
    Batch nextBatch();

    /** Returns what the query has read and skipped so far. */
    ScanStats stats();

    /** Returns the remaining rows as one batch, which stays valid. */
    default Batch toBatch() {
        Batch all = new Batch(schema());
        for (Batch rows = nextBatch(); rows != null; rows = nextBatch()) {
            all.appendRange(rows, 0, rows.rowCount());
        }
        return all;
    }

    /** Returns the remaining rows, each of which stays valid. Closing the stream does not close this. */
    default Stream<Row> stream() {
        return StreamSupport.stream(
                Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED | Spliterator.NONNULL), false);
    }

    /** Returns the remaining rows, each of which stays valid. */
    @Override
    default Iterator<Row> iterator() {
        return new Iterator<>() {
            private Iterator<Row> rows = Collections.emptyIterator();

            @Override
            public boolean hasNext() {
                if (!rows.hasNext()) {
                    Batch batch = nextBatch();
                    rows = batch == null ? rows : batch.copy().iterator();
                }
                return rows.hasNext();
            }

            @Override
            public Row next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return rows.next();
            }
        };
    }

    @Override
    void close();
}
