package io.staffa.table.internal.log;

import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.reader.internal.source.BoundFilter;
import io.staffa.reader.internal.source.OpenFiles;
import io.staffa.reader.internal.source.Relation;
import io.staffa.reader.internal.source.SplitSource;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.reader.internal.source.Totals;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Lists the files of one state of a table for the engine, and rules out those that its global index can. Thread-safe. */
public final class LogSplits implements SplitSource {
    private final Contents contents;
    private final GlobalIndex index;
    private final FileBlooms blooms;

    /** By position, those that a query has needed. */
    private final AtomicReferenceArray<@Nullable StoredSplit> splits;

    public LogSplits(Contents contents) {
        this.contents = contents;
        this.index = new GlobalIndex(contents);
        this.blooms = new FileBlooms(contents.log());
        this.splits = new AtomicReferenceArray<>(contents.positionCount());
    }

    /** Returns the relation to read the files with, which the caller closes. */
    public Relation openRelation() {
        return new Relation(
                contents.log().root(), schema(), new OpenFiles(contents.log().storage()));
    }

    public Schema schema() {
        return contents.layout().schema();
    }

    @Override
    public List<SortColumn> sortKey() {
        return contents.layout().sortKey();
    }

    @Override
    public Totals totals() {
        return contents.totals();
    }

    @Override
    public String level() {
        return "global index";
    }

    @Override
    public int[] candidates(BoundFilter filter) {
        if (filter.onTable().isTrue()) {
            return everyFile();
        }
        LayoutFilter[] byLayout = new LayoutFilter[contents.layouts().size()];
        IntFunction<LayoutFilter> filterOf = position -> {
            int number = contents.layoutNumber(position);
            if (byLayout[number] == null) {
                Layout layout = contents.named(number);
                byLayout[number] = new LayoutFilter(
                        filter.on(layout.schema(), contents.log().root()), layout);
            }
            return byLayout[number];
        };
        // The bounds of hashed files all overlap, so buckets go first.
        int[] positions = index.withinBounds(
                        filter.onTable(), position -> filterOf.apply(position).admitsBucket(contents, position))
                .filter(position -> filterOf.apply(position).admitsKeys(contents, position))
                .toArray();
        for (LayoutFilter layout : byLayout) {
            if (layout != null && !layout.bloomProbes().isEmpty()) {
                BitSet lacking = blooms.ruledOut(
                        Arrays.stream(positions).mapToObj(contents::bloomsOf).toList(),
                        row -> filterOf.apply(positions[row]).bloomProbes());
                return loaded(IntStream.range(0, positions.length)
                        .filter(row -> !lacking.get(row))
                        .map(row -> positions[row])
                        .toArray());
            }
        }
        return loaded(positions);
    }

    /** Returns the positions of all the files. */
    public int[] everyFile() {
        return loaded(contents.positions());
    }

    @Override
    public StoredSplit split(int position) {
        StoredSplit known = splits.get(position);
        return known != null ? known : split(loaded(new int[] {position})[0]);
    }

    @Override
    public Statistics bounds(int column) {
        return index.byFile(column);
    }

    @Override
    public boolean followEachOther(int[] positions) {
        KeyRange before = null;
        for (int position : positions) {
            KeyRange keys = keys(position);
            if (keys == null || (before != null && !before.precedes(keys))) {
                return false;
            }
            before = keys;
        }
        return true;
    }

    /** Returns the sort keys of a file's first and last row, or null if they do not compare with those of new files. */
    public @Nullable KeyRange keys(int position) {
        int number = contents.layoutNumber(position);
        return number == contents.current() || contents.named(number).arrangesLike(contents.layout())
                ? contents.keysOf(position)
                : null;
    }

    FileBlooms blooms() {
        return blooms;
    }

    /** Reads, in one go, the entries of those of some files that no query has needed yet. Returns its argument. */
    private int[] loaded(int[] positions) {
        int[] missing = new int[positions.length];
        int count = 0;
        for (int position : positions) {
            if (splits.get(position) == null) {
                missing[count++] = position;
            }
        }
        if (count > 0) {
            List<FileEntry> entries = contents.entries(Arrays.copyOf(missing, count));
            for (int i = 0; i < count; i++) {
                splits.set(missing[i], contents.splitOf(entries.get(i)));
            }
        }
        return positions;
    }
}
