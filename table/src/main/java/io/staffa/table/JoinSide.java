package io.staffa.table;

import io.staffa.format.Filter;
import io.staffa.table.internal.join.Side;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows and columns that a table brings to a {@link SpatialJoin}. Immutable. */
public final class JoinSide {
    private final Table table;
    private final @Nullable String geometry;
    private final List<String> columns;
    private final Filter filter;

    private JoinSide(Table table, @Nullable String geometry, List<String> columns, Filter filter) {
        this.table = table;
        this.geometry = geometry;
        this.columns = columns;
        this.filter = filter;
    }

    /** Returns every row and column of a table, which must stay open while the join runs. */
    public static JoinSide of(Table table) {
        return new JoinSide(table, null, table.schema().names(), Filter.all());
    }

    /** Names the GEOMETRY column to join on, which is needed only if the table has several. */
    public JoinSide on(String column) {
        return new JoinSide(table, column, columns, filter);
    }

    /** Gives only these columns, in this order. There may be none. */
    public JoinSide select(List<String> names) {
        return new JoinSide(table, geometry, List.copyOf(names), filter);
    }

    /** As {@link #select(List)}. */
    public JoinSide select(String... names) {
        return select(List.of(names));
    }

    /** Joins only rows where the filter is true, besides any earlier filter. It applies before any ranking. */
    public JoinSide filter(Filter condition) {
        return new JoinSide(table, geometry, columns, Filter.and(filter, condition));
    }

    Side bind(String name) {
        return Side.bind(name, table, geometry, columns, filter);
    }
}
