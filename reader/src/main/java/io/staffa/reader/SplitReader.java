package io.staffa.reader;

import io.staffa.format.Schema;
import io.staffa.format.storage.Storage;
import io.staffa.reader.internal.RelationReader;
import io.staffa.reader.internal.source.OpenFiles;
import io.staffa.reader.internal.source.Relation;
import java.util.List;

/**
 * Runs queries on splits that were planned elsewhere, as a task of a distributed job does. It needs neither their
 * table's log nor their folder's listing, and keeps their files open until it is closed. Thread-safe.
 */
public interface SplitReader extends AutoCloseable {
    /** Returns a reader of splits on some storage, in the columns of their table, or any that those widen to. */
    static SplitReader open(Storage storage, Schema columns) {
        return new RelationReader(new Relation("the splits", columns, new OpenFiles(storage)));
    }

    /** Returns the columns that splits are read in. */
    Schema schema();

    /** Returns a scan of the rows of some splits, in that order. It does not apply the filter that planned them. */
    Scan scan(List<? extends Split> splits);

    /** Returns how many bytes have been read. */
    long bytesRead();

    @Override
    void close();
}
