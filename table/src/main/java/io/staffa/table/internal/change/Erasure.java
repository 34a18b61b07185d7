package io.staffa.table.internal.change;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.reader.SplitReader;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.source.DeletedRows;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.table.TableEditor;
import io.staffa.table.Version;
import io.staffa.table.internal.columns.Columns;
import io.staffa.table.internal.log.Change;
import io.staffa.table.internal.log.Contents;
import io.staffa.table.internal.log.Drafts;
import io.staffa.table.internal.log.FileEntry;
import io.staffa.table.internal.log.Lease;
import io.staffa.table.internal.log.Log;
import io.staffa.table.internal.log.LogSplits;
import io.staffa.table.internal.log.Manifest;
import io.staffa.table.internal.log.ManifestHeader;
import io.staffa.table.internal.log.NewFiles;
import io.staffa.table.internal.log.Transaction;
import io.staffa.table.internal.log.Turn;
import io.staffa.table.internal.log.Vacuum;
import io.staffa.writer.WriterOptions;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Deletes rows, and then removes every file that holds their values, or bounds or indexes that were made of them. */
record Erasure(Log log, Filter filter, WriterOptions resources) {
    private static final Duration PATIENCE = Duration.ofSeconds(20);
    private static final long POLL_MILLIS = 20;

    TableEditor.Erased run() {
        Optional<Version> committed;
        long oldest;
        String writerId;
        try (Transaction transaction = Transaction.rewriting(log)) {
            Drafts drafts = transaction.drafts();
            writerId = drafts.writerId();
            Deletion deletion = new Deletion();
            Set<String> matchedFiles = new HashSet<>();
            // An older form of a row, which an upsert has deleted, need not meet the filter.
            Rewrites rewrites = new Rewrites(drafts, resources, true, Erasure::filesWithDeadValues);
            oldest = log.versions().stream().findFirst().orElseThrow(log::noCommit);
            committed = transaction.commit(ManifestHeader.ERASE, change -> {
                Deletion.Found found = deletion.find(
                        change, search -> search.find(filter, List.of(), resources.threads(), RowSearch.Picker.ALL));
                found.deleteFrom(change);
                if (matchedFiles.addAll(found.rows().keySet())) {
                    rewrites.redoThoseWithDeletedRows(change);
                }
                if (change.rowsDeleted() > 0 || isInHistory(change)) {
                    change.requireCheckpoint();
                    rewrites.accept(change);
                    change.replace(withBloomsOfTheirOwn(change, drafts));
                }
            });
        }
        if (committed.isEmpty()) {
            new Vacuum(log, Instant.now()).run(version -> false, Duration.ZERO);
            return new TableEditor.Erased(0, List.of());
        }
        long kept = committed.get().number();
        try {
            removeBefore(kept, writerId);
        } catch (StaffaException e) {
            throw new StaffaException(
                    "The rows are deleted from " + log.root() + ", but not yet erased, so erase them again. "
                            + e.getMessage(),
                    e);
        }
        return new TableEditor.Erased(
                requireNonNull(committed.get().rowsDeleted()),
                LongStream.range(oldest, kept).boxed().toList());
    }

    private static List<List<Integer>> filesWithDeadValues(Change change) {
        LogSplits table = new LogSplits(change.contents());
        return Arrays.stream(table.everyFile())
                .filter(file -> table.split(file).deleted().count() > 0
                        || change.contents()
                                .named(change.contents().layoutNumber(file))
                                .columns()
                                .hasGone())
                .mapToObj(List::of)
                .toList();
    }

    /** Returns whether any version may tell of a matching row, deleted or not. If none does, the history can stay. */
    private boolean isInHistory(Change change) {
        Set<String> seen = new HashSet<>();
        try (SplitReader reader =
                SplitReader.open(log.storage(), change.layout().schema())) {
            List<Long> versions = log.versions();
            for (long version : versions) {
                // Files that went before the oldest version cannot be searched.
                boolean followsLostFiles = versions.get(0) > 1
                        && (version == versions.get(0)
                                || log.header(version)
                                        .filter(header -> header.lineage().lastReset() == version)
                                        .isPresent());
                if (log.read(
                                version,
                                old -> (followsLostFiles && old.contents().mayTellOfRemovedFiles())
                                        || hasMatch(reader, change, old, seen))
                        .orElse(false)) {
                    return true;
                }
            }
        }
        return false;
    }

    private boolean hasMatch(SplitReader reader, Change change, Manifest old, Set<String> seen) {
        Contents contents = old.contents();
        boolean hasOtherIds = change.wasResetSince(old.version());
        if (hasOtherIds && !old.layout().schema().equals(change.layout().schema())) {
            return true;
        }
        try {
            List<StoredSplit> files = new ArrayList<>();
            for (FileEntry file : contents.entries(Arrays.stream(contents.positions())
                    .filter(position -> seen.add(contents.nameOf(position)))
                    .toArray())) {
                Columns named = contents.named(file.layout()).columns();
                Columns now =
                        hasOtherIds ? named : named.namedAs(change.layout().columns());
                files.add(file.withDeleted(DeletedRows.NONE).toSplit(log, now.schema()));
                if (now.hasGone()) {
                    // The filter may mean a dropped column whose name another has taken.
                    files.add(file.withDeleted(DeletedRows.NONE).toSplit(log, null));
                }
            }
            return !reader.scan(files)
                    .filter(filter)
                    .threads(resources.threads())
                    .limit(1)
                    .rows()
                    .isEmpty();
        } catch (StaffaException cannotTell) {
            // Such as where a vacuum has just removed a file.
            return true;
        }
    }

    /** One Bloom file serves all the files of a write, and keeps the filters of those that have gone. */
    private static List<Change.Replacement> withBloomsOfTheirOwn(Change change, Drafts drafts) {
        Contents contents = change.contents();
        int[] positions = contents.positions();
        List<FileEntry> files = contents.entries(positions);
        Map<String, List<Integer>> sharing = IntStream.range(0, positions.length)
                .filter(i -> files.get(i).bloomFile() != null)
                .boxed()
                .collect(Collectors.groupingBy(i -> requireNonNull(files.get(i).bloomFile())));
        List<Change.Replacement> replacements = new ArrayList<>();
        sharing.forEach((name, users) -> {
            long words = users.stream()
                    .map(i -> files.get(i).bloomCuts())
                    .mapToLong(cuts -> cuts.get(cuts.size() - 1) - cuts.get(0))
                    .sum();
            try (StaffaReader blooms = drafts.open(name);
                    NewFiles anew = new NewFiles(drafts, contents.layoutOf(files.get(users.get(0))))) {
                for (int i : blooms.rowCount() == words ? List.<Integer>of() : users) {
                    anew.add(files.get(i).name(), files.get(i).bucket());
                    replacements.add(new Change.Replacement(
                            List.of(positions[i]),
                            anew.layout(),
                            List.of(anew.entries()
                                    .get(anew.entries().size() - 1)
                                    .withDeleted(files.get(i).deleted()))));
                }
                anew.finish();
            }
        });
        return replacements;
    }

    private void removeBefore(long kept, String ownId) {
        Instant end = Instant.now().plus(PATIENCE);
        while (Instant.now().isBefore(end)
                && Lease.holders(log).stream()
                        .anyMatch(holder -> holder.version() < kept
                                && holder.isRunning(Instant.now())
                                && !holder.id().equals(ownId))) {
            Turn.pause(POLL_MILLIS);
        }
        new Vacuum(log, Instant.now()).run(version -> version <= kept, Duration.ZERO);
        if (log.versions().stream().anyMatch(version -> version < kept)) {
            throw new StaffaException(
                    "A writer that began earlier still needs the old files, and must end first. One that was killed counts as ended after 15 minutes");
        }
    }
}
