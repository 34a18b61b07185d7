package io.staffa.tools.internal.sql;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.reader.Aggregate;
import io.staffa.reader.GeohashCounts;
import io.staffa.reader.Scan;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A query that counts rows by {@code ST_GeoHash}. */
final class CellCounts {
    private record Group(@Nullable String hash, long rows) {}

    private static final Schema RESULT = Schema.parse("hash STRING, size BIGINT");

    private final ShapeFunction.Cell cell;
    private final long limit;
    private final List<Comparator<Group>> order = new ArrayList<>();

    /** Takes the terms to order by, and whether each descends. */
    CellCounts(ShapeFunction.Cell cell, Map<Term, Boolean> orderBy, long limit) {
        this.cell = cell;
        this.limit = limit;
        orderBy.forEach((term, descending) -> {
            Comparator<String> byHash = descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
            Comparator<Long> byRows = descending ? Comparator.reverseOrder() : Comparator.naturalOrder();
            Comparator<Group> nullLast = Comparator.comparing(Group::hash, Comparator.nullsLast(byHash));
            order.add(isHash(term) ? nullLast : Comparator.comparing(Group::rows, byRows));
        });
    }

    /** Counts the rows of a scan that is only filtered. Those without a hash are a group too, as NULL is in SQL. */
    Batch count(Scan scan) {
        List<Group> groups = new ArrayList<>();
        GeohashCounts.of(scan, cell.column(), cell.length()).forEach((hash, rows) -> groups.add(new Group(hash, rows)));
        long all = (Long) Objects.requireNonNull(
                scan.aggregate(Aggregate.count()).rows().get(0).value(0));
        long others = all - groups.stream().mapToLong(Group::rows).sum();
        if (others > 0) {
            groups.add(new Group(null, others));
        }
        order.stream().reduce(Comparator::thenComparing).ifPresent(groups::sort);
        Batch batch = new Batch(RESULT);
        groups.stream().limit(limit).forEachOrdered(group -> batch.appendRow(group.hash(), group.rows()));
        return batch;
    }

    int position(Term term) {
        return isHash(term) ? 0 : 1;
    }

    private boolean isHash(Term term) {
        if (cell.equals(term.function())) {
            return true;
        }
        if (!term.isAggregate() || !term.name().equals(Aggregate.count().name())) {
            throw Unsupported.sql(term.name() + " by geohash");
        }
        return false;
    }
}
