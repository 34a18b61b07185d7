package io.staffa.reader.internal.source;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.filter.Condition;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** One query's filter, bound once to the table's columns and once to each other schema that its files have. Thread-safe. */
public final class BoundFilter {
    private final Filter filter;
    private final Relation relation;
    private final Binder.Bound onTable;
    private final Map<FileShape, Binder.Bound> onOthers = new ConcurrentHashMap<>(2);

    public BoundFilter(Filter filter, Relation relation) {
        this.filter = filter;
        this.relation = relation;
        this.onTable = Binder.bind(filter, relation.schema());
    }

    public Condition onTable() {
        return onTable.condition();
    }

    public Binder.Bound on(FileShape shape) {
        return shape.isTable()
                ? onTable
                : onOthers.computeIfAbsent(shape, key -> Binder.bind(filter, relation.schema(), key));
    }

    /** Returns the condition for files of a schema. Its tests of columns that they store as they are have those positions. */
    public Condition on(Schema file, String location) {
        return on(relation.shapeOf(file, location)).condition();
    }
}
