package io.staffa.table.internal;

import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.reader.IoStats;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.table.DataFile;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A file of a folder: what its footer said, and its reader if that is kept open. Thread-safe. */
final class Member {
    final DataFile file;
    final Schema schema;
    final List<SortColumn> sortKey;
    final long rowCount;
    final long fingerprint;
    final long blocklets;
    final long zones;
    private final Storage storage;
    private final @Nullable StaffaReader kept;
    private final LongAdder bytesRead = new LongAdder();
    private final LongAdder readCalls = new LongAdder();

    /** What becomes of the reader once the footer is read. */
    enum Afterwards {
        KEEP_OPEN,
        CLOSE
    }

    Member(Storage storage, DataFile file, Afterwards afterwards) {
        StaffaReader reader = StaffaReader.open(storage, file.location());
        this.storage = storage;
        this.file = file;
        this.schema = reader.schema();
        this.sortKey = reader.sortKey();
        this.rowCount = reader.rowCount();
        this.fingerprint = reader.fingerprint();
        this.kept = afterwards == Afterwards.KEEP_OPEN ? reader : null;
        try (Result none = reader.scan().limit(0).execute()) {
            this.blocklets = none.stats().blockletsTotal();
            this.zones = none.stats().zonesTotal();
        }
        giveBack(reader);
    }

    /** Returns a reader, to be given back. */
    StaffaReader borrow() {
        if (kept != null) {
            return kept;
        }
        StaffaReader reader = StaffaReader.open(storage, file.location());
        if (reader.fingerprint() != fingerprint) {
            giveBack(reader);
            throw new StaffaException(
                    file.location() + " was replaced after its folder was opened. Open the folder again");
        }
        return reader;
    }

    void giveBack(StaffaReader reader) {
        if (kept == null) {
            bytesRead.add(reader.ioStats().bytesRead());
            readCalls.add(reader.ioStats().readCalls());
            reader.close();
        }
    }

    <T> T withReader(Function<StaffaReader, T> work) {
        StaffaReader reader = borrow();
        try {
            return work.apply(reader);
        } finally {
            giveBack(reader);
        }
    }

    IoStats ioStats() {
        return kept != null ? kept.ioStats() : new IoStats(file.length(), bytesRead.sum(), readCalls.sum());
    }

    void close() {
        if (kept != null) {
            kept.close();
        }
    }
}
