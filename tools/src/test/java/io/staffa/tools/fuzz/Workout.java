package io.staffa.tools.fuzz;

import io.staffa.format.Batch;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.InvalidFileException;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.reader.Aggregate;
import io.staffa.reader.Plan;
import io.staffa.reader.Result;
import io.staffa.reader.Scan;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * Asks a file or table every kind of query. Damage may make any of them fail with Staffa's own error, or answer wrongly.
 * But what passes verification is not damaged: then no query may say that it is, and all plans must agree.
 */
final class Workout {
    private final Schema schema;
    private final Scan scan;
    private final List<Filter> filters = new ArrayList<>();
    private boolean verified;

    Workout(Schema schema, Scan scan, Runnable verification) {
        this.schema = schema;
        this.scan = scan;
        try {
            verification.run();
            verified = true;
        } catch (StaffaException e) {
            verified = false;
        }
    }

    boolean isVerified() {
        return verified;
    }

    /** Returns the filters that {@link #query} used. */
    List<Filter> filters() {
        return filters;
    }

    void query() {
        attempt(() -> scan.forEachBatch(batch -> batch.row(batch.rowCount() / 2).values()));
        List<String> flat = new ArrayList<>();
        for (int position = 0; position < schema.positionCount(); position++) {
            Field field = schema.field(position);
            if (field.type().kind() == TypeKind.GEOMETRY) {
                queryShapes(field.name());
            } else if (field.type().kind().isNested()) {
                filter(Filter.isNotNull(field.name()));
            } else {
                queryValues(field, flat.isEmpty() ? field.name() : flat.get(flat.size() - 1));
                flat.add(field.name());
            }
        }
    }

    /** Returns the step's result, or null if it was properly refused. */
    <T> T attempt(Supplier<T> step) {
        try {
            return step.get();
        } catch (StaffaException e) {
            if (verified && e instanceof InvalidFileException) {
                throw new AssertionError("Verification missed what a query found", e);
            }
            return null;
        }
    }

    private void queryValues(Field field, String other) {
        String name = field.name();
        Object value = sample(field);
        Object otherValue = sample(schema.field(other));
        filter(Filter.equal(name, value));
        filter(Filter.or(Filter.isNull(name), Filter.less(name, value)));
        filter(Filter.and(Filter.greaterOrEqual(name, value), Filter.lessOrEqual(other, otherValue)));
        if (field.type().kind() == TypeKind.STRING) {
            filter(Filter.like(name, "%a_e%"));
        }
        Aggregate total = field.type().kind().isNumeric() ? Aggregate.sum(name) : Aggregate.count(name);
        compare(() -> scan.aggregate(Aggregate.min(name), Aggregate.max(name), total));
        compare(() -> scan.aggregate(Aggregate.countDistinct(name), Aggregate.quantileDisc(name, 0.5)));
        List<SortColumn> order = SortColumn.parseList(quoted(name) + " DESC");
        compare(() -> scan.groupBy(name)
                .aggregate(Aggregate.max(other))
                .orderBy(order)
                .limit(5));
        compare(() ->
                scan.filter(Filter.greater(other, otherValue)).orderBy(order).limit(5));
        compare(() -> scan.orderBy(quoted(name)).limit(5));
    }

    private void queryShapes(String name) {
        filter(Filter.inBox(name, 1.5, 1.5, 6, 6));
        filter(Filter.withinMetres(name, 4, 4, 300_000));
        compare(() -> scan.nearest(name, 4, 4, 3));
    }

    /** Returns one of the column's values, or a likely one if they cannot be read. */
    private Object sample(Field field) {
        Object value = attempt(() -> {
            Batch rows = read(scan.select(field.name()).limit(60));
            return rows.rowCount() == 0 ? null : rows.column(0).value(rows.rowCount() - 1);
        });
        return value != null ? value : field.type().kind().isNumeric() ? (Object) 7 : "cave";
    }

    private void filter(Filter filter) {
        filters.add(filter);
        compare(() -> scan.filter(filter));
        compare(() -> scan.filter(filter).aggregate(Aggregate.count()));
    }

    private void compare(Supplier<Scan> query) {
        Batch expected = null;
        for (Plan plan : Plan.values()) {
            Batch actual = attempt(() -> read(query.get().plan(plan)));
            if (actual != null && actual.rowCount() > 0) {
                attempt(() -> actual.row(0).values());
            }
            if (verified && expected != null && actual != null && !isSame(expected, actual)) {
                throw new AssertionError("Verification passed, but " + plan + " differs on " + actual.schema());
            }
            expected = actual;
        }
    }

    private static boolean isSame(Batch a, Batch b) {
        boolean same = a.rowCount() == b.rowCount();
        for (int column = 0; column < a.schema().size(); column++) {
            for (int row = 0; same && row < a.rowCount(); row++) {
                boolean isNull = a.column(column).isNull(row);
                same = isNull == b.column(column).isNull(row)
                        && (isNull || a.column(column).compare(row, b.column(column), row) == 0);
            }
        }
        return same;
    }

    private static Batch read(Scan query) {
        try (Result result = query.execute()) {
            return result.toBatch();
        }
    }

    private static String quoted(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }
}
