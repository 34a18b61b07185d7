package io.staffa.reader.internal.scan;

import static java.util.Objects.requireNonNull;

import io.staffa.format.StaffaException;
import io.staffa.reader.internal.source.BoundFilter;
import io.staffa.reader.internal.source.FileView;
import io.staffa.reader.internal.source.OpenFiles;
import io.staffa.reader.internal.source.Relation;
import io.staffa.reader.internal.source.SplitSource;
import io.staffa.reader.internal.source.StoredSplit;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The splits that one query has open. The last few that it has left stay so, as a search comes back to them. Thread-safe. */
final class OpenSplits {
    private static final int MOST_IDLE = 16;

    private final Relation relation;
    private final SplitSource source;
    private final BoundFilter filter;

    /** By position, the least recently used first. */
    private final Map<Integer, Opened> open = new LinkedHashMap<>(4, 0.75f, true);

    private int idle;

    private final class Opened {
        int users;
        volatile OpenFiles.@Nullable Loan loan;
        volatile @Nullable SplitPlan plan;

        synchronized SplitPlan open(int position) {
            SplitPlan known = plan;
            if (known == null) {
                StoredSplit split = source.split(position);
                OpenFiles.Loan file = Objects.requireNonNullElseGet(loan, () -> relation.borrow(split));
                loan = file;
                FileView view = new FileView(file.file(), relation.shapeOf(file), split.partition());
                try {
                    known = new SplitPlan(position, split, view, filter.on(view.shape()));
                } catch (RuntimeException e) {
                    throw file.file().source().contradiction(e);
                }
                plan = known;
            }
            return known;
        }

        void confirmUnchanged() {
            OpenFiles.Loan file = loan;
            try {
                if (file != null) {
                    file.file().source().confirmUnchanged();
                }
            } catch (StaffaException e) {
                relation.files().forget(other -> other == file);
                throw e;
            }
        }

        void giveBack() {
            if (loan != null) {
                relation.files().giveBack(loan);
            }
        }
    }

    OpenSplits(Relation relation, SplitSource source, BoundFilter filter) {
        this.relation = relation;
        this.source = source;
        this.filter = filter;
    }

    /** Returns a split's plan, opening its file if need be, while other threads open others. */
    SplitPlan acquire(int position) {
        Opened entry;
        synchronized (this) {
            entry = open.get(position);
            if (entry == null) {
                entry = new Opened();
                open.put(position, entry);
            } else if (entry.users == 0) {
                idle--;
            }
            entry.users++;
        }
        return entry.open(position);
    }

    void release(SplitPlan plan) {
        Opened evicted = null;
        synchronized (this) {
            idle += --requireNonNull(open.get(plan.position)).users == 0 ? 1 : 0;
            for (Iterator<Opened> oldest = open.values().iterator(); idle > MOST_IDLE; ) {
                Opened entry = oldest.next();
                if (entry.users == 0) {
                    oldest.remove();
                    idle--;
                    evicted = entry;
                }
            }
        }
        if (evicted != null) {
            try {
                evicted.confirmUnchanged();
            } finally {
                evicted.giveBack();
            }
        }
    }

    synchronized @Nullable SplitPlan planIfOpen(int position) {
        Opened entry = open.get(position);
        return entry == null ? null : entry.plan;
    }

    /** Fails if any file that has been read was written over. */
    void confirmUnchanged() {
        Opened[] entries;
        synchronized (this) {
            entries = open.values().toArray(new Opened[0]);
        }
        for (Opened entry : entries) {
            entry.confirmUnchanged();
        }
    }

    synchronized void close() {
        open.values().forEach(Opened::giveBack);
        open.clear();
    }
}
