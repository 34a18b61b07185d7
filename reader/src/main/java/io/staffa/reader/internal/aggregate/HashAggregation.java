package io.staffa.reader.internal.aggregate;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.spill.ExternalSorter;
import io.staffa.reader.Aggregate;
import io.staffa.reader.internal.rows.Ordering;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Scanner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates rows that come in any order. Distinct counts and quantiles are groupings of their own, by the key and
 * the column, whose groups are then tallied into the key's. Each level of subtotals is merged from the one before.
 */
final class HashAggregation {
    private final Execution execution;
    private final GroupResults results;
    private final Ordering ordering;
    private final long share;

    /** By column, the aggregates that need its distinct values. */
    private final Map<Integer, List<BoundAggregate>> byDistinctColumn;

    /** The groups of one level: by its key, and by that and each column of {@link #byDistinctColumn}. */
    private record Stage(Groups main, List<Groups> pairs) {}

    private HashAggregation(Execution execution, GroupResults results, RowOrder order, long limit, boolean rollup) {
        this.execution = execution;
        this.results = results;
        this.byDistinctColumn = results.tallied.stream()
                .collect(Collectors.groupingBy(BoundAggregate::column, TreeMap::new, Collectors.toList()));
        long quantiles = byDistinctColumn.values().stream()
                .filter(users -> !quantilesOf(users).isEmpty())
                .count();
        // Half a share for the result's order, and for each sort that quantiles need.
        double shares = (rollup ? 2 : 1) * (byDistinctColumn.size() + (results.keys.length == 0 ? 0 : 1))
                + (limit < ZONE_ROWS || results.keys.length == 0 ? 0 : 0.5)
                + (quantiles == 0 ? 0 : (quantiles + 1) / 2.0);
        this.share = (long) ((double) results.memoryBudget / Math.max(1, shares));
        this.ordering = new Ordering(execution, results.schema, order, limit, share / 2);
    }

    static Batches run(Execution execution, GroupResults results, RowOrder order, long limit, boolean rollup) {
        HashAggregation aggregation = new HashAggregation(execution, results, order, limit, rollup);
        int level = results.keys.length;
        for (Stage stage = aggregation.scan(); stage != null; level--) {
            Stage coarser = rollup && level > 0 ? aggregation.newStage(level - 1, 1) : null;
            aggregation.finish(stage, level, coarser);
            stage = coarser;
        }
        return aggregation.ordering.finish();
    }

    private Stage newStage(int level, int lanes) {
        List<Groups> pairs = new ArrayList<>();
        byDistinctColumn.forEach(
                (column, users) -> pairs.add(new Groups(execution, pairGrouping(level, column, users), lanes, share)));
        return new Stage(new Groups(execution, results.grouping(execution.schema(), level), lanes, share), pairs);
    }

    private Grouping pairGrouping(int level, int column, List<BoundAggregate> users) {
        int[] keys = IntStream.concat(Arrays.stream(results.keys, 0, level), IntStream.of(column))
                .toArray();
        return Grouping.of(
                execution.schema(), keys, List.of(), 0, !quantilesOf(users).isEmpty());
    }

    private static List<BoundAggregate> quantilesOf(List<BoundAggregate> users) {
        return users.stream()
                .filter(user -> user.function() == Aggregate.Function.QUANTILE_DISC)
                .toList();
    }

    private Stage scan() {
        Stage stage = newStage(results.keys.length, execution.mostThreads());
        List<Groups> scanned = new ArrayList<>(stage.pairs);
        // The pairs have every key too.
        if (scanned.isEmpty() || !results.accumulated.isEmpty()) {
            scanned.add(stage.main);
        }
        if (scanned.size() == 1) {
            Groups only = scanned.get(0);
            // A file with deleted rows may not beat the least or greatest of a later one without.
            for (int pass = 0; pass < 2; pass++) {
                execution.answerUnopened(position -> {
                    only.makeRoom(0);
                    return only.filler(0).addUnopened(execution, position);
                });
            }
        }
        execution.forEachBlocklet(scanner -> addBlocklet(scanner, scanned));
        return stage;
    }

    private static void addBlocklet(Scanner scanner, List<Groups> scanned) {
        int lane = scanner.lane();
        List<Groups> open = scanned.stream()
                .filter(groups -> !groups.filler(lane).startBlocklet(scanner))
                .toList();
        if (open.isEmpty()) {
            scanner.countBlockletFromMetadata();
        }
        while (!open.isEmpty() && scanner.nextMatchesInBlocklet()) {
            for (Groups groups : open) {
                groups.filler(lane).addZone(scanner);
                groups.makeRoom(lane);
            }
            scanner.countZoneFromMetadata();
        }
        for (Groups groups : scanned) {
            groups.filler(lane).endBlocklet();
            groups.makeRoom(lane);
        }
    }

    /** Adds a level's groups to the result, and to the next level if there is one. */
    private void finish(Stage stage, int level, @Nullable Stage coarser) {
        Map<Quantiles, BoundAggregate> quantiles = new LinkedHashMap<>();
        int next = 0;
        for (Map.Entry<Integer, List<BoundAggregate>> entry : byDistinctColumn.entrySet()) {
            List<BoundAggregate> users = entry.getValue();
            List<BoundAggregate> ranked = quantilesOf(users);
            Quantiles values = ranked.isEmpty()
                    ? null
                    : new Quantiles(
                            execution,
                            pairGrouping(level, entry.getKey(), users).keyTypes(),
                            ranked,
                            share / 2);
            if (values != null) {
                quantiles.put(values, ranked.get(0));
            }
            Groups coarserPairs = coarser == null ? null : coarser.pairs.get(next);
            stage.pairs.get(next++).drainTo(pairs -> {
                GroupSlice present = tally(pairs, level, users, stage.main.table());
                if (values != null) {
                    values.add(present);
                }
                if (coarserPairs != null) {
                    mergeWithout(level - 1, pairs, coarserPairs.table());
                }
            });
        }
        Consumer<GroupSlice> toCoarser = slice -> {
            if (coarser != null) {
                mergeWithout(level - 1, slice, coarser.main.table());
            }
        };
        if (quantiles.isEmpty()) {
            stage.main.drainTo(toCoarser.andThen(slice -> results.offer(slice, ordering)));
        } else {
            finishWithQuantiles(stage.main, level, quantiles, toCoarser);
        }
    }

    /** Counts pairs of a key and a value into the key's groups, and returns those whose value is not NULL. */
    private GroupSlice tally(GroupSlice pairs, int level, List<BoundAggregate> users, GroupTable table) {
        int[] groups = table.find(IntStream.range(0, level).mapToObj(pairs::key).toList(), pairs.count());
        int[] present = new int[pairs.count()];
        int count = 0;
        for (int i = 0; i < pairs.count(); i++) {
            present[count] = i;
            count += pairs.table().keys.isNull(level, pairs.groups()[i]) ? 0 : 1;
        }
        for (BoundAggregate user : users) {
            long[] tallies = table.tallies.get(results.tallied.indexOf(user)).counts();
            boolean countsRows = user.function() == Aggregate.Function.QUANTILE_DISC;
            for (int i = 0; i < count; i++) {
                tallies[groups[present[i]]] += countsRows ? pairs.table().rows.of(pairs.groups()[present[i]]) : 1;
            }
        }
        return count == pairs.count() ? pairs : pairs.pick(present, count);
    }

    private static void mergeWithout(int keyColumn, GroupSlice slice, GroupTable coarser) {
        List<ColumnVector> keys = IntStream.range(0, slice.table().grouping.keys().length)
                .filter(column -> column != keyColumn)
                .mapToObj(slice::key)
                .toList();
        coarser.merge(coarser.find(keys, slice.count()), slice.state(), false);
    }

    /** Sorts the groups by key, as the values of the quantiles are, and then walks both. */
    private void finishWithQuantiles(
            Groups groups, int level, Map<Quantiles, BoundAggregate> quantiles, Consumer<GroupSlice> also) {
        GroupSlice none = new GroupSlice(groups.table(), new int[0], 0);
        try (ExternalSorter byKey = execution.newSorter(
                Schemas.batchOf(results.columns(none)).schema(), RowOrder.ofFirst(level), share / 2)) {
            groups.drainTo(also.andThen(slice -> byKey.add(Schemas.batchOf(results.columns(slice)))));
            byKey.finish().drainTo(rows -> {
                List<ColumnVector> columns = new ArrayList<>(Schemas.vectorsOf(rows));
                quantiles.forEach((values, user) -> values.next(rows.longs(results.positionOf(user)))
                        .forEach((aggregate, answers) -> columns.set(results.positionOf(aggregate), answers)));
                ordering.add(new Batch(results.schema, columns));
            });
        }
    }
}
