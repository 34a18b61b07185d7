package io.staffa.table;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.reader.Scan;
import io.staffa.reader.Split;
import io.staffa.reader.SplitReader;
import io.staffa.table.internal.join.Reach;
import io.staffa.table.internal.join.Side;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The rows and columns that a table brings to a {@link SpatialJoin}. Immutable. */
public final class JoinSide {
    private final Source source;
    private final @Nullable String geometry;
    private final List<String> columns;
    private final Filter filter;

    /** Some rows, of which there are no more than {@code mostRows}, and how to scan splits of them. */
    private record Source(Schema schema, Scan rows, long mostRows, Function<List<Split>, Scan> splits) {}

    private JoinSide(Source source, @Nullable String geometry, List<String> columns, Filter filter) {
        this.source = source;
        this.geometry = geometry;
        this.columns = columns;
        this.filter = filter;
    }

    /** Returns every row and column of a table, which must stay open while the join runs. */
    public static JoinSide of(Table table) {
        return of(new Source(table.schema(), table.scan(), table.rowCount(), table::scan));
    }

    /** Returns every row and column of some splits, such as a {@link SpatialJoin.Part}'s. The reader must stay open. */
    public static JoinSide of(SplitReader reader, List<? extends Split> splits) {
        return of(new Source(
                reader.schema(),
                reader.scan(splits),
                splits.stream().mapToLong(Split::rows).sum(),
                reader::scan));
    }

    private static JoinSide of(Source source) {
        return new JoinSide(source, null, source.schema.names(), Filter.all());
    }

    /** Names the GEOMETRY column to join on, which is needed only if the table has several. */
    public JoinSide on(String column) {
        return new JoinSide(source, column, columns, filter);
    }

    /** Gives only these columns, in this order. There may be none. */
    public JoinSide select(List<String> names) {
        return new JoinSide(source, geometry, List.copyOf(names), filter);
    }

    /** As {@link #select(List)}. */
    public JoinSide select(String... names) {
        return select(List.of(names));
    }

    /** Joins only rows where the filter is true, besides any earlier filter. It applies before any ranking. */
    public JoinSide filter(Filter condition) {
        return new JoinSide(source, geometry, columns, Filter.and(filter, condition));
    }

    /**
     * Searches this side, and returns a filter that keeps its {@code k} rows nearest to a place, with all that tie with
     * the last. It keeps few others, unless {@code k} is in the tens of thousands.
     */
    public Filter filterOfNearest(double longitude, double latitude, int k) {
        return Reach.ofNearest(bind("searched"), longitude, latitude, SpatialJoin.checkedK(k));
    }

    Side bind(String name) {
        return Side.bind(name, source.schema, source.rows.filter(filter), source.mostRows, geometry, columns);
    }

    Function<List<Split>, Scan> splitScans() {
        return source.splits;
    }
}
