package io.staffa.table.internal.log;

import static java.util.Objects.requireNonNull;

import io.staffa.format.StaffaException;
import io.staffa.reader.internal.source.DeletedRows;
import io.staffa.table.CommitConflictException;
import io.staffa.table.Version;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * One attempt at a commit: the newest version, with what its steps have done to it so far. If another writer commits first,
 * the steps are run again on a new one. Positions are those of the {@link #contents}, and move with each step.
 */
public final class Change {
    /** New files, with any deleted rows of their own, for the place of the first of some old ones. */
    public record Replacement(List<Integer> old, Layout layout, List<FileEntry> files) {}

    private final Log log;
    private final @Nullable Manifest base;
    private final ManifestHeader.Lineage lineage;
    private final Set<Integer> slotsDeletedFrom = new TreeSet<>();
    private Contents contents;
    private int nextId;
    private Duration retention;
    private long rowsAdded;
    private long rowsDeleted;
    private boolean changed;
    private boolean resets;
    private boolean rewrites;

    /** The slots of all the files, if only a checkpoint can hold their order. */
    private int @Nullable [] order;

    Change(Log log, @Nullable Manifest base) {
        this.log = log;
        this.base = base;
        this.lineage =
                base == null ? ManifestHeader.Lineage.FIRST : base.header().lineage();
        this.contents = base == null ? Contents.none(log) : base.contents();
        this.nextId = lineage.nextId();
        this.retention = lineage.retention();
    }

    public Log log() {
        return log;
    }

    /** Returns the version that this starts from, or 0. */
    public long baseVersion() {
        return base == null ? 0 : base.version();
    }

    /** Returns the id of the writer that committed the base. */
    public String baseWriter() {
        return base == null ? "" : base.header().writer();
    }

    /** For a change that is right only if nothing has come since a version. */
    public void requireBase(long version) {
        if (baseVersion() != version) {
            throw new CommitConflictException(log.root());
        }
    }

    /** Returns whether the ids of a version's columns may no longer be the table's. */
    public boolean wasResetSince(long version) {
        return resets || lineage.lastReset() > version;
    }

    /** Returns whether a file that a version had may have gone otherwise than by losing all its rows. */
    public boolean wasRewrittenSince(long version) {
        return resets || lineage.lastRewrite() > version;
    }

    public boolean hasTable() {
        return contents.current() >= 0;
    }

    public Contents contents() {
        return contents;
    }

    public Layout layout() {
        if (!hasTable()) {
            throw log.noCommit();
        }
        return contents.layout();
    }

    /** Returns the layout without the ids that this attempt has given, as the next may give others. */
    public Layout layoutForNewFiles() {
        return layout().withColumns(layout().columns().newFrom(lineage.nextId()));
    }

    public long rowsDeleted() {
        return rowsDeleted;
    }

    /** Returns the positions of the files that this has deleted some rows of. */
    public int[] positionsDeletedFrom() {
        return slotsDeletedFrom.stream()
                .mapToInt(contents::positionOf)
                .filter(position -> position >= 0)
                .toArray();
    }

    /** Sets the table's layout, and gives its new columns their ids. */
    public void setLayout(Layout layout) {
        int number = numberOf(layout.withColumns(layout.columns().numbered(() -> nextId++)));
        contents = contents.withCurrent(number);
        changed = true;
    }

    public void setRetention(Duration time) {
        retention = time;
        changed = true;
    }

    public void mark(String name, String value) {
        Patch patch = new Patch();
        patch.marks().put(name, value);
        apply(patch);
    }

    /** Drops all the files and columns. The marks stay, so that an old load is still not run again. */
    public void clear() {
        rowsDeleted += contents.totals().rows();
        resets |= hasTable();
        contents = contents.emptied();
    }

    /** Makes the table what it was in a version, which must stay open until the commit. */
    public void restore(Manifest old) {
        // An erasure removes the versions before it only after its commit.
        for (long version = old.version() + 1; version <= lineage.lastRewrite(); version++) {
            if (log.header(version)
                    .filter(header -> header.version().operation().equals(ManifestHeader.ERASE))
                    .isPresent()) {
                throw new StaffaException(log.root() + " no longer keeps version " + old.version() + ", as version "
                        + version + " erased rows");
            }
        }
        long growth = old.contents().totals().rows() - contents.totals().rows();
        rowsAdded = Math.max(0, growth);
        rowsDeleted = Math.max(0, -growth);
        contents = old.contents();
        nextId = Math.max(nextId, old.header().lineage().nextId());
        resets = true;
        changed = true;
    }

    /** Appends files, whose layout has the table's ids. */
    public void add(Layout layout, List<FileEntry> files) {
        if (!files.isEmpty()) {
            int number = numberOf(layout);
            Patch patch = new Patch();
            int slot = contents.nextSlot();
            for (FileEntry file : files) {
                put(patch, slot++, file.withLayout(number));
                rowsAdded += file.liveRows();
            }
            apply(patch);
        }
    }

    /** Deletes rows that are not deleted yet, by their files' positions. A file with none left leaves the table. */
    public void delete(Map<Integer, RoaringBitmap> rows) {
        Patch patch = new Patch();
        int[] positions = rows.keySet().stream().mapToInt(Integer::intValue).toArray();
        List<FileEntry> files = contents.entries(positions);
        for (int i = 0; i < positions.length; i++) {
            DeletedRows more = DeletedRows.NONE.with(requireNonNull(rows.get(positions[i])));
            int slot = contents.slotOf(positions[i]);
            rowsDeleted += more.count();
            if (more.count() == files.get(i).liveRows()) {
                patch.removed().add(slot);
            } else {
                patch.deleted().put(slot, more);
                slotsDeletedFrom.add(slot);
            }
        }
        if (positions.length > 0) {
            apply(patch);
        }
    }

    /** Moves rows to other files. Only another replacement may follow. */
    public void replace(List<Replacement> replacements) {
        Map<Integer, List<FileEntry>> inserted = new HashMap<>();
        Patch patch = new Patch();
        int first = contents.positionCount();
        for (Replacement replacement : replacements) {
            int number = numberOf(replacement.layout);
            int place = Collections.min(replacement.old);
            inserted.put(
                    contents.slotOf(place),
                    replacement.files.stream()
                            .map(file -> file.withLayout(number))
                            .toList());
            replacement.old.forEach(position -> patch.removed().add(contents.slotOf(position)));
            first = Math.min(first, place);
        }
        // A patch only appends, so the files that follow are added again. That would be too much for a checkpoint's.
        if (Arrays.stream(contents.positionsFrom(first))
                .anyMatch(position ->
                        contents.isInCheckpoint(position) && !patch.removed().contains(position))) {
            requireCheckpoint();
        }
        IntStream.Builder slots = IntStream.builder();
        int next = contents.nextSlot();
        for (int slot : order != null ? order : slotsFrom(first)) {
            for (FileEntry file : inserted.getOrDefault(slot, List.of())) {
                slots.add(next);
                put(patch, next++, file);
            }
            if (order != null && !patch.removed().contains(slot)) {
                slots.add(slot);
            } else if (patch.removed().add(slot)) {
                put(patch, next++, contents.entries(contents.positionOf(slot)).get(0));
            }
        }
        order = order == null ? null : slots.build().toArray();
        if (!replacements.isEmpty()) {
            rewrites = true;
            apply(patch);
        }
    }

    /** Has the commit write its state anew, so that it shares no file of the log that tells of removed files. No writer then carries the rows of those files over as deleted ones. */
    public void requireCheckpoint() {
        order = order == null ? slotsFrom(0) : order;
        rewrites = true;
        changed = true;
    }

    boolean isEmpty() {
        return !changed;
    }

    /** Returns the positions of all the files in their order, if a checkpoint must be written. */
    int @Nullable [] requiredOrder() {
        return order == null
                ? null
                : Arrays.stream(order).map(contents::positionOf).toArray();
    }

    /** Returns the header of the commit, whose state is stored in some parts. */
    ManifestHeader header(String operation, String writerId, int layout, ManifestHeader.Parts parts) {
        long number = baseVersion() + 1;
        // Each version is later than the one before, whatever the writers' clocks say, so that a time finds one.
        Instant now = Instant.ofEpochMilli(Math.max(
                Instant.now().toEpochMilli(),
                base == null ? 0 : base.header().version().committed().toEpochMilli() + 1));
        return new ManifestHeader(
                new Version(
                        number,
                        now,
                        base == null ? "create" : operation,
                        rowsAdded,
                        rowsDeleted,
                        contents.totals().rows()),
                writerId,
                contents.totals(),
                layout,
                new ManifestHeader.Lineage(
                        nextId,
                        retention,
                        log.oldestVersion(lineage.oldest(), baseVersion()),
                        resets ? number : lineage.lastReset(),
                        operation.equals(ManifestHeader.RESTORE) ? number : lineage.lastRestore(),
                        resets || rewrites ? number : lineage.lastRewrite(),
                        base != null && base.isFormat1() ? now : lineage.migrated()),
                parts);
    }

    private int[] slotsFrom(int position) {
        return Arrays.stream(contents.positionsFrom(position))
                .map(contents::slotOf)
                .toArray();
    }

    private int numberOf(Layout layout) {
        if (!contents.layouts().contains(layout)) {
            Patch patch = new Patch();
            patch.layouts().add(layout);
            apply(patch);
        }
        return contents.layouts().indexOf(layout);
    }

    private static void put(Patch patch, int slot, FileEntry file) {
        patch.added().put(slot, file.withDeleted(DeletedRows.NONE));
        if (file.deleted().count() > 0) {
            patch.deleted().put(slot, file.deleted());
        }
    }

    private void apply(Patch patch) {
        contents = contents.with(patch);
        changed = true;
    }
}
