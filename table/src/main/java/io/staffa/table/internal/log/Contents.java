package io.staffa.table.internal.log;

import static java.util.Objects.requireNonNull;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.reader.internal.source.DeletedRows;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.reader.internal.source.Totals;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A table's files, layouts and marks in one state: a checkpoint, and the patches since. Immutable and thread-safe.
 *
 * <p>Files have positions, in the order of a scan. The checkpoint's keep their row numbers, so a removed one leaves a gap,
 * and nothing here takes time for each of them.
 */
public final class Contents {
    /** A patch that has a file of its own. */
    record Part(String name, Patch patch, int bytes) {}

    /** What is stored apart from the manifest. The checkpoint of a format 1 manifest has no name, as it is that file. */
    record Stored(
            @Nullable Checkpoint checkpoint,
            @Nullable String checkpointName,
            List<Part> parts,
            @Nullable String marks) {
        static final Stored NOTHING = new Stored(null, null, List.of(), null);
    }

    private final Log log;
    private final String location;
    private final Stored stored;
    private final Patch inline;
    private final int current;
    private final Totals totals;
    private final int checkpointSize;
    private final Patch all;
    private final BitSet removed = new BitSet();
    private final int[] addedSlots;
    private final List<FileEntry> added;
    private final List<Layout> layouts = new ArrayList<>();
    private final AtomicReferenceArray<@Nullable Layout> named;

    /** The location is the manifest's, for messages. The current layout is -1 until the table has one. */
    Contents(Log log, String location, Stored stored, Patch inline, int current, Totals totals) {
        this.log = log;
        this.location = location;
        this.stored = stored;
        this.inline = inline;
        this.current = current;
        this.totals = totals;
        this.checkpointSize = stored.checkpoint == null ? 0 : stored.checkpoint.size();
        this.all = Patch.ofAll(patches().toList());
        check(
                all.removed().ceiling(checkpointSize) == null && all.added().lowerKey(checkpointSize) == null,
                "a patch has a wrong slot");
        all.removed().forEach(removed::set);
        this.addedSlots =
                all.added().keySet().stream().mapToInt(Integer::intValue).toArray();
        this.added = List.copyOf(all.added().values());
        layouts.addAll(stored.checkpoint == null ? List.of() : stored.checkpoint.layouts());
        layouts.addAll(all.layouts());
        this.named = new AtomicReferenceArray<>(layouts.size());
        check(
                current < layouts.size()
                        && totals.files() == positionCount() - all.removed().size(),
                "its header disagrees with its files");
    }

    static Contents none(Log log) {
        return new Contents(log, log.root(), Stored.NOTHING, new Patch(), -1, Totals.NONE);
    }

    /** Returns the table's columns and options. */
    public Layout layout() {
        return layouts.get(current);
    }

    /** Returns the layout that a file was written in, with its own names. */
    public Layout layoutOf(FileEntry entry) {
        return layouts.get(checked(entry.layout()));
    }

    /** Returns a layout under the names that its columns now have. */
    public Layout named(int number) {
        Layout known = named.get(checked(number));
        if (known == null) {
            known = LogFiles.decode(location, () -> layouts.get(number).namedAs(layout()));
            named.set(number, known);
        }
        return known;
    }

    /** Returns sums over the files, whose rows leave out those deleted. */
    public Totals totals() {
        return totals;
    }

    /** Returns the positions of all the files. */
    public int[] positions() {
        return positionsFrom(0);
    }

    /** Returns the positions of at most so many of the last files. */
    public int[] lastPositions(int count) {
        int first = positionCount();
        for (int left = count; left > 0 && first > 0; first--) {
            left -= isLive(first - 1) ? 1 : 0;
        }
        return positionsFrom(first);
    }

    /** Returns the positions of those of some files that the table has, by name. */
    public Map<String, Integer> positionsOf(Set<String> names) {
        Map<String, Integer> found = new HashMap<>();
        for (int position = positionCount() - 1; position >= 0 && found.size() < names.size(); position--) {
            if (isLive(position) && names.contains(nameOf(position))) {
                found.put(nameOf(position), position);
            }
        }
        return found;
    }

    public List<FileEntry> entries(int... positions) {
        int[] old = Arrays.stream(positions).filter(this::isInCheckpoint).toArray();
        Iterator<FileEntry> fetched = old.length == 0
                ? Collections.emptyIterator()
                : requireNonNull(stored.checkpoint).entries(old).iterator();
        List<FileEntry> entries = new ArrayList<>();
        for (int position : positions) {
            FileEntry entry = isInCheckpoint(position) ? fetched.next() : addedAt(position);
            DeletedRows more = all.deleted().get(slotOf(position));
            entries.add(more == null ? entry : entry.withDeleted(entry.deleted().with(more)));
        }
        return entries;
    }

    public StoredSplit splitOf(FileEntry entry) {
        Schema alias = named(entry.layout()).schema();
        return entry.toSplit(log, alias.equals(layoutOf(entry).schema()) ? null : alias);
    }

    public String nameOf(int position) {
        return isInCheckpoint(position)
                ? String.valueOf(column(CheckpointColumns.NAME).value(position))
                : addedAt(position).name();
    }

    public int bucketOf(int position) {
        return isInCheckpoint(position)
                ? (int) ((LongVector) column(CheckpointColumns.BUCKET)).longAt(position)
                : addedAt(position).bucket();
    }

    public int layoutNumber(int position) {
        return checked(
                isInCheckpoint(position)
                        ? (int) ((LongVector) column(CheckpointColumns.LAYOUT)).longAt(position)
                        : addedAt(position).layout());
    }

    /** Returns the value of a mark, whose name starts with its kind. */
    public Optional<String> mark(String name) {
        return Optional.ofNullable(all.marks().get(name))
                .or(() -> Optional.ofNullable(stored.marks).flatMap(file -> Marks.find(log, file, name)));
    }

    public OptionalLong versionOfLoad(String id) {
        return mark(Marks.LOAD + id).stream()
                .mapToLong(value -> LogFiles.decode(location, () -> Long.parseLong(value)))
                .findFirst();
    }

    /** Returns whether the log may still have bounds or Bloom filters of files that this state does not have. */
    public boolean mayTellOfRemovedFiles() {
        return patches().anyMatch(patch -> !patch.removed().isEmpty())
                || !bloomFiles().isEmpty();
    }

    /** Returns the sort keys of a file's first and last row, in the types of its own layout. */
    KeyRange keysOf(int position) {
        return isInCheckpoint(position)
                ? new KeyRange(
                        ((BytesVector) column(CheckpointColumns.FIRST_KEY)).bytesAt(position),
                        ((BytesVector) column(CheckpointColumns.LAST_KEY)).bytesAt(position))
                : addedAt(position).keys();
    }

    /** Returns the names of the data files and their Bloom files. */
    Set<String> fileNames() {
        Set<String> names = bloomFiles();
        Arrays.stream(positions()).mapToObj(this::nameOf).forEach(names::add);
        return names;
    }

    /** Returns those of the {@link #fileNames} that a later state lacks, in a time that goes by what changed if both have one checkpoint. */
    Set<String> fileNamesNotIn(Contents later) {
        Set<String> names = new HashSet<>();
        if (stored.checkpoint != null
                && (stored.checkpointName == null || !stored.checkpointName.equals(later.stored.checkpointName))) {
            names.addAll(fileNames());
        } else {
            Stream.concat(
                            added.stream(),
                            entries(later.removed.stream()
                                            .filter(position -> isInCheckpoint(position) && isLive(position))
                                            .toArray())
                                    .stream())
                    .flatMap(FileEntry::names)
                    .forEach(names::add);
        }
        later.added.stream().flatMap(FileEntry::names).forEach(names::remove);
        if (!Objects.equals(stored.checkpointName, later.stored.checkpointName)
                || later.stored.checkpointName == null) {
            names.removeAll(later.fileNames());
        } else if (names.stream().anyMatch(name -> name.endsWith(FileBlooms.ENDING))) {
            names.removeAll(later.bloomFiles());
        }
        return names;
    }

    FileBlooms.Cuts bloomsOf(int position) {
        return isInCheckpoint(position)
                ? new FileBlooms.Cuts(
                        (String) column(CheckpointColumns.BLOOM_FILE).value(position),
                        CheckpointColumns.cutsOf(column(CheckpointColumns.BLOOM_CUTS), position))
                : new FileBlooms.Cuts(
                        addedAt(position).bloomFile(), addedAt(position).bloomCuts());
    }

    Set<String> bloomFiles() {
        Set<String> names = new HashSet<>();
        for (int position : positions()) {
            if ((isInCheckpoint(position)
                            ? column(CheckpointColumns.BLOOM_FILE).value(position)
                            : addedAt(position).bloomFile())
                    instanceof String name) {
                names.add(name);
            }
        }
        return names;
    }

    /** Returns the state after a patch, whose deleted rows must not be deleted yet. */
    Contents with(Patch patch) {
        Totals next = totals;
        for (FileEntry entry :
                entries(patch.removed().stream().mapToInt(this::positionOf).toArray())) {
            next = next.minus(entry.totals().withRows(entry.liveRows()));
        }
        next = patch.added().values().stream().map(FileEntry::totals).reduce(next, Totals::plus);
        long deleted =
                patch.deleted().values().stream().mapToLong(DeletedRows::count).sum();
        return new Contents(log, location, stored, inline.then(patch), current, next.withRows(next.rows() - deleted));
    }

    Contents withCurrent(int number) {
        return number == current ? this : new Contents(log, location, stored, inline, number, totals);
    }

    /** Returns a state with only this one's marks. */
    Contents emptied() {
        Patch marks = new Patch();
        marks.marks().putAll(all.marks());
        return new Contents(log, location, new Stored(null, null, List.of(), stored.marks), marks, -1, Totals.NONE);
    }

    /** Returns a slot that no patch mentions. */
    int nextSlot() {
        return patches()
                .filter(patch -> !patch.added().isEmpty())
                .mapToInt(patch -> patch.added().lastKey() + 1)
                .reduce(checkpointSize, Math::max);
    }

    int slotOf(int position) {
        return isInCheckpoint(position) ? position : addedSlots[position - checkpointSize];
    }

    /** Returns the position of the file in a slot, or a negative number if it has been removed. */
    int positionOf(int slot) {
        if (isInCheckpoint(slot)) {
            return isLive(slot) ? slot : -1;
        }
        int index = Arrays.binarySearch(addedSlots, slot);
        return index < 0 ? index : checkpointSize + index;
    }

    int[] positionsFrom(int first) {
        return IntStream.range(first, positionCount()).filter(this::isLive).toArray();
    }

    int positionCount() {
        return checkpointSize + added.size();
    }

    boolean isLive(int position) {
        return !removed.get(position);
    }

    boolean isInCheckpoint(int position) {
        return position < checkpointSize;
    }

    /** Returns the entries of the files after the checkpoint's, without their deleted rows. */
    List<FileEntry> added() {
        return added;
    }

    FileEntry addedAt(int position) {
        return added.get(position - checkpointSize);
    }

    List<Layout> layouts() {
        return layouts;
    }

    int current() {
        return current;
    }

    Stored stored() {
        return stored;
    }

    @Nullable
    Checkpoint checkpoint() {
        return stored.checkpoint;
    }

    /** Returns what has changed since the last part. */
    Patch inline() {
        return inline;
    }

    /** Returns the marks that are not in the file of marks. */
    Map<String, String> newMarks() {
        return all.marks();
    }

    Log log() {
        return log;
    }

    String location() {
        return location;
    }

    void check(boolean right, String fault) {
        LogFiles.check(right, location, fault);
    }

    private Stream<Patch> patches() {
        return Stream.concat(stored.parts.stream().map(Part::patch), Stream.of(inline));
    }

    private int checked(int layout) {
        check(layout >= 0 && layout < layouts.size(), "a file has an unknown layout");
        return layout;
    }

    private ColumnVector column(int position) {
        return requireNonNull(stored.checkpoint).column(position);
    }
}
