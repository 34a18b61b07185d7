package io.staffa.table.distributed;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Split;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.table.internal.change.Addition;
import io.staffa.table.internal.change.CompactionPlan;
import io.staffa.table.internal.change.Rewrite;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.FileEntry;
import io.staffa.table.internal.log.Layout;
import io.staffa.table.internal.log.Log;
import io.staffa.table.internal.log.Manifest;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.table.internal.log.Transaction;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The coordinator of a {@link io.staffa.table.TableEditor#compact compaction} whose files many tasks write. Closing it
 * removes every file that was not committed.
 */
public final class DistributedCompaction implements AutoCloseable {
    private final Transaction transaction;
    private final Manifest read;
    private final List<Group> groups;

    /** Some files whose rows are to be written again together. Tasks read them in the plan's {@link #schema}. */
    public static final class Group extends FilePlan {
        private final List<StoredSplit> splits;

        private Group(Drafts drafts, Manifest read, List<Integer> positions) {
            super(drafts, Drafts.Origin.COMPACTED, read.layout().schema(), read.layout(), 0);
            this.splits = Rewrite.splitsAt(read.contents(), positions);
        }

        /** Returns the files, in order. */
        public List<Split> splits() {
            return List.copyOf(splits);
        }

        /** Returns whether the rows are few enough for one task of the {@link #unspreadJob}. */
        public boolean suitsOneTask() {
            return (double) splits.stream().mapToLong(Split::fileLength).sum()
                    <= Layout.SLACK * (double) options().fileBytes();
        }
    }

    private DistributedCompaction(Transaction transaction) {
        this.transaction = transaction;
        // The transaction closes its own base when it moves on to a newer one.
        this.read = transaction.log().open(transaction.baseVersion());
        try {
            this.groups = new CompactionPlan(read.contents(), read.header().writer())
                    .groups().stream()
                            .map(positions -> new Group(transaction.drafts(), read, positions))
                            .toList();
        } catch (RuntimeException e) {
            read.close();
            throw e;
        }
    }

    /** Picks the files of a table's newest version that need it. */
    public static DistributedCompaction of(Storage storage, String location) {
        return Transaction.rewriting(new Log(storage, location)).handOver(DistributedCompaction::new);
    }

    /** Returns the work, which is none for a table that is compact. */
    public List<Group> groups() {
        return groups;
    }

    /**
     * Commits each group's new files, and returns how many old ones they replace. Rows that were deleted meanwhile stay
     * deleted. A group that another writer has written again meanwhile is left as that one made it.
     */
    public int commit(Map<Group, List<PartWriter.Files>> written) {
        List<Rewrite> rewrites = new ArrayList<>();
        for (Group group : groups) {
            NewFiles files = group.filesOf(written.getOrDefault(group, List.of()));
            long rows = group.splits.stream()
                    .mapToLong(file -> file.fileTotals().rows() - file.deleted().count())
                    .sum();
            if (files.entries().stream().mapToLong(FileEntry::liveRows).sum() != rows) {
                throw new StaffaException(
                        "The new files of a compaction of " + transaction.log().root() + " do not hold the " + rows
                                + " rows of the old ones, so the table was left as it is");
            }
            rewrites.add(new Rewrite(transaction.log(), group.splits, new Addition(files, read.version())));
        }
        transaction.commit("compact", change -> change.replace(Rewrite.replacements(change, rewrites)));
        return rewrites.stream().mapToInt(Rewrite::sourceCount).sum();
    }

    @Override
    public void close() {
        try (read) {
            transaction.closeAndSweep();
        }
    }
}
