package io.staffa.table.internal.change;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Filter;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.reader.internal.source.BoundFilter;
import io.staffa.reader.internal.source.Relation;
import io.staffa.reader.internal.source.SplitSource;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.reader.internal.source.Totals;
import io.staffa.table.internal.columns.Columns;
import io.staffa.table.internal.log.Change;
import io.staffa.table.internal.log.LogSplits;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/**
 * Finds the rows that a step deletes, in each attempt to commit. A file never changes, so each is searched only once, and
 * a lost race costs only the files that came with it.
 */
final class Deletion {
    /** By location, each file that has been searched. */
    private final Map<String, RoaringBitmap> searched = new HashMap<>();

    private @Nullable Columns columns;
    private long since;

    /** Returns the step that deletes the rows where a filter is true. */
    static Consumer<Change> where(Filter filter, int threads) {
        Deletion deletion = new Deletion();
        return change -> deletion.find(change, search -> search.find(filter, List.of(), threads, RowSearch.Picker.ALL))
                .deleteFrom(change);
    }

    /**
     * Rows that are not deleted yet.
     *
     * @param positions those of their files, by location
     */
    record Found(Map<String, RoaringBitmap> rows, Map<String, Integer> positions) {
        void deleteFrom(Change change) {
            Map<Integer, RoaringBitmap> byPosition = new TreeMap<>();
            rows.forEach((file, numbers) -> byPosition.put(requireNonNull(positions.get(file)), numbers));
            change.delete(byPosition);
        }
    }

    /** Runs searches, which must be the same each time, on the files that they have not seen. */
    Found find(Change change, Consumer<RowSearch> searches) {
        if (change.wasResetSince(since) || !change.layout().columns().equals(columns)) {
            searched.clear();
        }
        since = change.baseVersion();
        columns = change.layout().columns();
        LogSplits table = new LogSplits(change.contents());
        Unsearched source = new Unsearched(table);
        Found found = new Found(new HashMap<>(), new HashMap<>());
        try (Relation relation = table.openRelation()) {
            RowSearch search = new RowSearch(relation, source);
            searches.accept(search);
            for (int position : source.offered) {
                StoredSplit file = table.split(position);
                RoaringBitmap rows = RoaringBitmap.andNot(
                        searched.computeIfAbsent(
                                file.location(),
                                location -> search.found().getOrDefault(position, new RoaringBitmap())),
                        file.deleted().bitmap());
                if (!rows.isEmpty()) {
                    found.rows.put(file.location(), rows);
                    found.positions.put(file.location(), position);
                }
            }
        }
        return found;
    }

    /** Notes the files that a table offers, and passes on those that have not been searched. */
    private final class Unsearched implements SplitSource {
        final Set<Integer> offered = new HashSet<>();
        private final LogSplits table;

        Unsearched(LogSplits table) {
            this.table = table;
        }

        @Override
        public int[] candidates(BoundFilter filter) {
            int[] all = table.candidates(filter);
            Arrays.stream(all).forEach(offered::add);
            return Arrays.stream(all)
                    .filter(position -> !searched.containsKey(split(position).location()))
                    .toArray();
        }

        @Override
        public List<SortColumn> sortKey() {
            return table.sortKey();
        }

        @Override
        public Totals totals() {
            return table.totals();
        }

        @Override
        public String level() {
            return table.level();
        }

        @Override
        public StoredSplit split(int position) {
            return table.split(position);
        }

        @Override
        public Statistics bounds(int column) {
            return table.bounds(column);
        }
    }
}
