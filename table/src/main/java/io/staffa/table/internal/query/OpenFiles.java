package io.staffa.table.internal.query;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.reader.IoStats;
import io.staffa.reader.internal.FileReader;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lends out readers, and keeps the last few open for the next query. Thread-safe. */
public final class OpenFiles implements AutoCloseable {
    /** Each holds a descriptor and a cache. */
    private static final int MOST_IDLE = 4;

    private final Storage storage;
    /** The least recently used first. */
    private final Map<String, Shared> open = new LinkedHashMap<>(16, 0.75f, true);

    private final Set<String> everOpened = new HashSet<>();
    private long bytesRead;
    private long readCalls;
    private boolean closed;

    private static final class Shared {
        final FileReader file;
        final FileReader view;
        int users;

        Shared(FileReader file, FileReader view) {
            this.file = file;
            this.view = view;
        }
    }

    /** A reader on loan. */
    public final class Loan implements AutoCloseable {
        private final Shared shared;

        private Loan(Shared shared) {
            this.shared = shared;
            shared.users++;
        }

        /** Returns the reader, which hides the file's deleted rows. */
        public FileReader reader() {
            return shared.view;
        }

        @Override
        public void close() {
            giveBack(shared);
        }
    }

    public OpenFiles(Storage storage) {
        this.storage = storage;
    }

    /** Lends a file's reader, and fails if it is no longer the file that the catalog knows. */
    public Loan borrow(Member member) {
        Loan loan = borrow(member.file());
        if (loan.reader().fingerprint() != member.fingerprint()) {
            loan.close();
            throw new StaffaException(member.file().location()
                    + (member.file().deletedRows() == null
                            ? " was replaced after its folder was opened. Open the folder again"
                            : " is not the file that its table wrote there. Restore it from a copy"));
        }
        synchronized (this) {
            everOpened.add(member.file().location());
        }
        return loan;
    }

    public Loan borrow(StoredFile file) {
        synchronized (this) {
            checkOpen();
            Shared shared = open.get(file.location());
            if (shared != null) {
                return new Loan(shared);
            }
        }
        // Opening waits for storage, so other files open meanwhile.
        FileReader reader = FileReader.open(storage, file.location());
        try {
            return share(file.location(), new Shared(reader, Deletions.hide(reader, file)));
        } catch (RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    public synchronized void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The table is closed");
        }
    }

    synchronized int openedCount() {
        return everOpened.size();
    }

    /** Returns what has been read, and the given size. */
    public synchronized IoStats ioStats(long bytesTotal) {
        List<IoStats> running =
                open.values().stream().map(shared -> shared.file.ioStats()).toList();
        return new IoStats(
                bytesTotal,
                bytesRead + running.stream().mapToLong(IoStats::bytesRead).sum(),
                readCalls + running.stream().mapToLong(IoStats::readCalls).sum());
    }

    @Override
    public synchronized void close() {
        closed = true;
        open.values().forEach(this::retire);
        open.clear();
    }

    private synchronized Loan share(String location, Shared opened) {
        checkOpen();

        Shared earlier = open.putIfAbsent(location, opened);
        if (earlier != null) {
            retire(opened);
        }
        return new Loan(earlier == null ? opened : earlier);
    }

    private synchronized void giveBack(Shared returned) {
        returned.users--;
        long idle = open.values().stream().filter(shared -> shared.users == 0).count();
        for (Iterator<Shared> oldest = open.values().iterator(); idle > MOST_IDLE; ) {
            Shared shared = oldest.next();
            if (shared.users == 0) {
                oldest.remove();
                retire(shared);
                idle--;
            }
        }
    }

    private void retire(Shared shared) {
        bytesRead += shared.file.ioStats().bytesRead();
        readCalls += shared.file.ioStats().readCalls();
        shared.file.close();
    }
}
