package io.staffa.reader.internal.source;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.storage.Storage;
import io.staffa.reader.IoStats;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Lends out open files by their identity, and keeps them open for later queries, and for later snapshots of their
 * table. What they cache is bounded elsewhere, so only descriptors and footers limit their number. Thread-safe.
 */
public final class OpenFiles {
    private static final int MOST_IDLE = 256;

    /** A file with so many columns has as much in memory as counts for another file. */
    private static final int COLUMNS_PER_FILE = 128;

    private final Storage storage;
    private final Supplier<Cache> caches;

    /** The least recently used first. */
    private final Map<Key, Loan> open = new LinkedHashMap<>(16, 0.75f, true);

    private int idleWeight;
    private int owners = 1;
    private long bytesRead;
    private long readCalls;

    /** Snapshots from before and after a rename read one file under different names. */
    private record Key(FileIdentity file, @Nullable Schema alias) {
        @Override
        public int hashCode() {
            return file.hashCode();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key key && file.equals(key.file) && Objects.equals(alias, key.alias);
        }
    }

    /** A file on loan, to be given back once for each time that it was lent. */
    public static final class Loan {
        private final StaffaFile file;
        private final FileIdentity identity;
        private int users = 1;
        private boolean forgotten;

        /** The last that was worked out for it, as comparing schemas takes as long as a small query. */
        volatile @Nullable FileShape shape;

        private Loan(StaffaFile file, String location) {
            this.file = file;
            this.identity = new FileIdentity(location, file.footer().fingerprint());
        }

        public StaffaFile file() {
            return file;
        }

        public FileIdentity identity() {
            return identity;
        }

        private int weight() {
            return 1 + file.columns().size() / COLUMNS_PER_FILE;
        }
    }

    public OpenFiles(Storage storage) {
        this(storage, Cache::shared);
    }

    public OpenFiles(Storage storage, Supplier<Cache> caches) {
        // Scans open files on threads that all queries share.
        this.storage = storage.asCurrentUser();
        this.caches = caches;
    }

    public boolean isRemote(String location) {
        return storage.isRemote(location);
    }

    /** Lends a split's file, and fails if another has taken its place. */
    public Loan borrow(StoredSplit split) {
        synchronized (this) {
            Loan known = open.get(new Key(split.file(), split.alias()));
            if (known != null) {
                return lend(known);
            }
        }
        Loan loan = borrow(split.location(), split.alias());
        try {
            split.requireOf(loan.identity);
        } catch (StaffaException e) {
            giveBack(loan);
            throw e;
        }
        return loan;
    }

    /** Lends whichever file lies at a location now. */
    public Loan borrow(String location) {
        return borrow(location, null);
    }

    private Loan borrow(String location, @Nullable Schema alias) {
        // Opening waits for storage, so other files open meanwhile.
        Loan opened = new Loan(StaffaFile.open(storage.open(location), caches.get(), alias), location);
        synchronized (this) {
            Loan known = owners == 0 ? null : open.putIfAbsent(new Key(opened.identity, alias), opened);
            if (known != null || owners == 0) {
                retire(opened);
            }
            if (owners == 0) {
                throw new IllegalStateException("The reader of " + location + " is closed");
            }
            return known == null ? opened : lend(known);
        }
    }

    public synchronized void giveBack(Loan loan) {
        if (--loan.users > 0) {
            return;
        }
        if (loan.forgotten) {
            retire(loan);
            return;
        }
        idleWeight += loan.weight();
        if (idleWeight > MOST_IDLE) {
            forget(oldest -> oldest.users == 0 && oldest != loan && idleWeight > MOST_IDLE);
        }
    }

    /** Lends some files no more, and closes each once it is given back. */
    public synchronized void forget(Predicate<Loan> unwanted) {
        for (Iterator<Loan> loans = open.values().iterator(); loans.hasNext(); ) {
            Loan loan = loans.next();
            if (unwanted.test(loan)) {
                loans.remove();
                loan.forgotten = true;
                if (loan.users == 0) {
                    idleWeight -= loan.weight();
                    retire(loan);
                }
            }
        }
    }

    /** Returns what has been read, and the given size. */
    public synchronized IoStats ioStats(long bytesTotal) {
        return new IoStats(
                bytesTotal,
                bytesRead
                        + open.values().stream()
                                .mapToLong(loan -> loan.file.source().bytesRead())
                                .sum(),
                readCalls
                        + open.values().stream()
                                .mapToLong(loan -> loan.file.source().readCalls())
                                .sum());
    }

    /** Adds an owner, who must {@link #release} this too. */
    public synchronized OpenFiles share() {
        owners++;
        return this;
    }

    /** With the last owner, closes every file, also under queries that are still running. */
    public synchronized void release() {
        if (--owners == 0) {
            open.values().forEach(loan -> {
                // So that giving it back does not close it again.
                loan.users = Integer.MAX_VALUE;
                retire(loan);
            });
            open.clear();
        }
    }

    private Loan lend(Loan loan) {
        idleWeight -= loan.users++ == 0 ? loan.weight() : 0;
        return loan;
    }

    private void retire(Loan loan) {
        bytesRead += loan.file.source().bytesRead();
        readCalls += loan.file.source().readCalls();
        loan.file.close();
    }
}
