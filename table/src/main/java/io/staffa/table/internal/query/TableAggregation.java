package io.staffa.table.internal.query;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.value.Widening;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import io.staffa.reader.ScanStats;
import io.staffa.reader.internal.aggregate.ResultFields;
import io.staffa.reader.internal.query.Query;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Aggregates across files. Each file groups its own rows, with its metadata and dictionaries, and only the groups are
 * merged. Distinct counts and quantiles merge each file's counts by group and value.
 */
final class TableAggregation {
    private final Schema table;
    private final Query query;
    private final Schema schema;
    private final RowOrder order;
    private final Groups totals;
    /** By column, the rows of each group and value. */
    private final Map<String, Groups> distinct = new LinkedHashMap<>();

    private long valueBytes;

    TableAggregation(Schema table, Query query) {
        this.table = table;
        this.query = query;
        Stream<Field> keys = query.groupBy().stream()
                .map(table::field)
                .map(field -> new Field(field.name(), field.type(), field.nullable() || query.rollup()));
        this.schema = Schema.of(Stream.concat(
                        keys, query.aggregates().stream().map(aggregate -> ResultFields.of(aggregate, table)))
                .toList());
        this.order = RowOrder.bind(
                Stream.concat(query.order().stream(), query.groupBy().stream().map(SortColumn::ascending))
                        .toList(),
                schema);
        this.totals = new Groups(typesOf(query.groupBy()), query.aggregates().size());
        query.aggregates().stream()
                .filter(TableAggregation::needsValues)
                .forEach(aggregate -> distinct.computeIfAbsent(
                        columnOf(aggregate),
                        column -> new Groups(typesOf(keysAnd(query.groupBy().size(), column)), 1)));
    }

    Schema schema() {
        return schema;
    }

    Batch run(FileWalk files) {
        while (files.next()) {
            List<ScanStats> scans = new ArrayList<>(List.of(addTotals(files)));
            distinct.forEach((column, pairs) -> scans.add(scan(
                    files,
                    keysAnd(query.groupBy().size(), column),
                    List.of(),
                    (key, answer) -> pairs.find(key)[0].addCount(rowsOf(key, answer)))));
            files.record(Collections.max(scans, Comparator.comparingLong(ScanStats::zonesRead)));
        }
        Batch all = new Batch(schema);
        for (int level = query.groupBy().size();
                level >= (query.rollup() ? 0 : query.groupBy().size());
                level--) {
            appendLevel(level, all);
        }
        return order.first(all, query.limit());
    }

    /** A file's answer has its stored key columns, then the count of rows, then the aggregates asked for. */
    private ScanStats scan(
            FileWalk files, List<String> keys, List<Aggregate> aggregates, BiConsumer<Groups.Key, Batch> eachGroup) {
        FileColumns columns = files.columns();
        Scan scan = files.scan()
                .aggregate(Stream.concat(Stream.of(Aggregate.count().as(nameOf("rows", 0))), aggregates.stream())
                        .toList());
        // A group of the rechecked columns too matches or fails as a whole.
        List<String> grouped = columns.stored(files.filter().withRechecked(keys));
        try (Result result = (grouped.isEmpty() ? scan : scan.groupBy(grouped)).execute()) {
            for (Batch groups = result.nextBatch(); groups != null; groups = result.nextBatch()) {
                Batch answer = files.filter().keep(groups);
                Batch keyRows = keys.isEmpty()
                        ? answer
                        : new Batch(Schemas.unnamed(typesOf(keys)), columns.convert(answer, keys));
                for (int row = 0; row < answer.rowCount(); row++) {
                    Groups.Key key = new Groups.Key(keyRows, row);
                    if (rowsOf(key, answer) > 0) {
                        eachGroup.accept(key, answer);
                    }
                }
                checkMemory();
            }
            return result.stats();
        }
    }

    private ScanStats addTotals(FileWalk files) {
        FileColumns columns = files.columns();
        List<Aggregate> asked = new ArrayList<>();
        for (int i = 0; i < query.aggregates().size(); i++) {
            Aggregate aggregate = query.aggregates().get(i);
            String column = aggregate.column();
            if (column != null && columns.isStored(column) && !needsValues(aggregate)) {
                asked.add(Aggregate.count(column).as(nameOf("count", i)));
                if (aggregate.function() != Aggregate.Function.COUNT) {
                    asked.add((signOf(aggregate) == 0 ? Aggregate.sum(column) : aggregate).as(nameOf("value", i)));
                }
            }
        }

        Set<Integer> infinite = new TreeSet<>();
        ScanStats stats = scan(files, query.groupBy(), asked, (key, answer) -> {
            Partial[] partials = totals.find(key);
            for (int i = 0; i < partials.length; i++) {
                valueBytes -= partials[i].sizeInBytes();
                if (!add(partials[i], i, columns, key, answer)) {
                    infinite.add(i);
                }
                valueBytes += partials[i].sizeInBytes();
            }
        });
        infinite.forEach(position -> addInfiniteSums(files, position));
        return stats;
    }

    /** A sum may be infinite only by overflow, and then its mean is not. That is rare, so it takes a second scan. */
    private void addInfiniteSums(FileWalk files, int position) {
        String column = columnOf(query.aggregates().get(position));
        List<Aggregate> asked = List.of(
                Aggregate.sum(column).as(nameOf("value", 0)),
                Aggregate.avg(column).as(nameOf("mean", 0)),
                Aggregate.count(column).as(nameOf("count", 0)));
        scan(files, query.groupBy(), asked, (key, answer) -> {
            if (isInfinite(answer.column(nameOf("value", 0)).value(key.row()))) {
                totals.find(key)[position].addSum(
                        ((LongVector) answer.column(nameOf("mean", 0))).doubleAt(key.row()),
                        ((LongVector) answer.column(nameOf("count", 0))).longAt(key.row()));
            }
        });
    }

    private static boolean isInfinite(@Nullable Object sum) {
        return sum instanceof Double number && number.isInfinite();
    }

    /** Returns false if it left out an infinite sum. */
    private boolean add(Partial partial, int position, FileColumns columns, Groups.Key key, Batch answer) {
        Aggregate aggregate = query.aggregates().get(position);
        String column = aggregate.column();
        if (needsValues(aggregate)) {
            return true;
        }
        if (column == null) {
            partial.addCount(rowsOf(key, answer));
            return true;
        }
        boolean stored = columns.isStored(column);
        ColumnVector value = columns.constants().column(column);
        long count = stored
                ? ((LongVector) answer.column(nameOf("count", position))).longAt(key.row())
                : value.isNull(0) ? 0 : rowsOf(key, answer);
        partial.addCount(count);
        if (count == 0 || aggregate.function() == Aggregate.Function.COUNT) {
            return true;
        }
        if (stored) {
            ColumnVector values = answer.column(nameOf("value", position));
            value = ColumnVector.of(values.type());
            value.appendRange(values, key.row(), 1);
        }
        if (signOf(aggregate) == 0) {
            if (stored && isInfinite(value.value(0))) {
                return false;
            }
            partial.addSum((Number) requireNonNull(value.value(0)), stored ? 1 : count);
        } else {
            partial.offer(Widening.widen(value, table.field(column).type()), 0, signOf(aggregate));
        }
        return true;
    }

    /** Appends the groups of the first {@code level} key columns. */
    private void appendLevel(int level, Batch out) {
        Groups groups = new Groups(
                typesOf(query.groupBy().subList(0, level)), query.aggregates().size());
        for (Map.Entry<Groups.Key, Partial[]> entry : totals.entries()) {
            Partial[] merged = groups.find(entry.getKey());
            for (int i = 0; i < merged.length; i++) {
                merged[i].merge(entry.getValue()[i], signOf(query.aggregates().get(i)));
            }
        }
        distinct.forEach((column, pairs) -> addValues(level, column, pairs, groups));
        int width = query.groupBy().size();
        for (Map.Entry<Groups.Key, Partial[]> entry : groups.entries()) {
            for (int column = 0; column < width; column++) {
                if (column < level) {
                    out.column(column)
                            .appendRange(
                                    entry.getKey().batch().column(column),
                                    entry.getKey().row(),
                                    1);
                } else {
                    out.column(column).appendNull();
                }
            }
            for (int i = 0; i < query.aggregates().size(); i++) {
                entry.getValue()[i].appendResult(query.aggregates().get(i), out.column(width + i));
            }
        }
    }

    /** Fills in the distinct counts and quantiles of a column. A group's values come in ascending order. */
    private void addValues(int level, String column, Groups allPairs, Groups groups) {
        Groups pairs = new Groups(typesOf(keysAnd(level, column)), 1);
        Schema pairSchema = Schemas.unnamed(typesOf(keysAnd(level, column)));
        IdentityHashMap<Partial[], long[]> valuesAndSeen = new IdentityHashMap<>();
        for (Map.Entry<Groups.Key, Partial[]> entry : allPairs.entries()) {
            Batch fine = entry.getKey().batch();
            if (!fine.column(query.groupBy().size()).isNull(entry.getKey().row())) {
                Batch coarse = new Batch(
                        pairSchema,
                        IntStream.concat(
                                        IntStream.range(0, level),
                                        IntStream.of(query.groupBy().size()))
                                .mapToObj(fine::column)
                                .toList());
                pairs.find(new Groups.Key(coarse, entry.getKey().row()))[0].merge(entry.getValue()[0], 0);
                valuesAndSeen.computeIfAbsent(groups.find(entry.getKey()), group -> new long[2])[0] +=
                        entry.getValue()[0].count();
            }
        }
        for (Map.Entry<Groups.Key, Partial[]> pair : pairs.entries()) {
            Partial[] group = groups.find(pair.getKey());
            long[] counts = requireNonNull(valuesAndSeen.get(group));
            counts[1] += pair.getValue()[0].count();
            for (int i = 0; i < group.length; i++) {
                Aggregate aggregate = query.aggregates().get(i);
                if (!needsValues(aggregate) || !columnOf(aggregate).equals(column)) {
                    continue;
                }
                if (aggregate.function() == Aggregate.Function.COUNT_DISTINCT) {
                    group[i].addCount(1);
                } else if (aggregate
                                .fraction()
                                .multiply(BigDecimal.valueOf(counts[0]))
                                .compareTo(BigDecimal.valueOf(counts[1]))
                        <= 0) {
                    group[i].offer(
                            pair.getKey().batch().column(level), pair.getKey().row(), -1);
                }
            }
        }
    }

    private void checkMemory() {
        long bytes = valueBytes
                + totals.sizeInBytes()
                + distinct.values().stream().mapToLong(Groups::sizeInBytes).sum();
        // Each level of the result is made from a regrouped copy.
        if (2 * bytes > query.memoryBudget() && !(query.groupBy().isEmpty() && distinct.isEmpty())) {
            throw new StaffaException("There are too many groups or distinct values for the memory budget of "
                    + query.memoryBudget() + " bytes. Filter more, group by fewer columns, or allow more memory");
        }
    }

    private static long rowsOf(Groups.Key key, Batch answer) {
        return ((LongVector) answer.column(nameOf("rows", 0))).longAt(key.row());
    }

    /** Returns a name for a partial aggregate that a key column is not going to have. */
    private static String nameOf(String part, int position) {
        return "\0" + part + position;
    }

    private String columnOf(Aggregate aggregate) {
        return table.field(requireNonNull(aggregate.column())).name();
    }

    private List<String> keysAnd(int level, String column) {
        return Stream.concat(query.groupBy().stream().limit(level), Stream.of(column))
                .toList();
    }

    private List<DataType> typesOf(List<String> columns) {
        return columns.stream().map(column -> table.field(column).type()).toList();
    }

    private static boolean needsValues(Aggregate aggregate) {
        return aggregate.function() == Aggregate.Function.COUNT_DISTINCT
                || aggregate.function() == Aggregate.Function.QUANTILE_DISC;
    }

    private static int signOf(Aggregate aggregate) {
        return aggregate.function() == Aggregate.Function.MIN
                ? -1
                : aggregate.function() == Aggregate.Function.MAX ? 1 : 0;
    }
}
