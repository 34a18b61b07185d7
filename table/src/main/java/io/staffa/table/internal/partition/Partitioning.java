package io.staffa.table.internal.partition;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.order.Axes;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.sort.RowOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A kind of partitioner and its columns, as in {@code hash(a, b)}. */
public record Partitioning(PartitionerKind kind, List<SortColumn> columns) {
    private static final Pattern CALL = Pattern.compile("\\s*(\\w+)\\s*\\((.*)\\)\\s*", Pattern.DOTALL);

    public static Partitioning parse(String text) {
        Matcher call = CALL.matcher(text);
        for (PartitionerKind kind : PartitionerKind.values()) {
            if (call.matches() && kind.name().equalsIgnoreCase(call.group(1))) {
                return new Partitioning(kind, SortColumn.parseList(call.group(2)));
            }
        }
        throw new StaffaException("Cannot read the partitioner '" + text + "': expected one of "
                + Arrays.toString(PartitionerKind.values()) + " and its columns, as in hash(a, b)");
    }

    public static Partitioning ascending(PartitionerKind kind, List<String> names) {
        return new Partitioning(kind, names.stream().map(SortColumn::ascending).toList());
    }

    /** Returns this with its columns checked, and spelled as in a schema. */
    public Partitioning boundTo(Schema schema) {
        if (kind.isSpatial()) {
            return ascending(kind, axes(schema).names(schema));
        }
        int[] positions = names().stream()
                .mapToInt(name -> Schemas.flatPosition(schema, name, "partitioned by"))
                .toArray();
        if (Arrays.stream(positions).distinct().count() < positions.length) {
            throw new StaffaException("The partitioner " + this + " names a column twice");
        }
        return new Partitioning(kind, RowOrder.bind(columns, schema).describe(schema));
    }

    /** Returns the axes of a spatial partitioner. */
    public Axes axes(Schema schema) {
        Axes axes = Axes.of(schema, names(), toString());
        if (kind == PartitionerKind.QUADTREE && axes.count() != 2) {
            throw new StaffaException(
                    this + " needs one GEOMETRY column, or exactly two columns. kd and str take more");
        }
        if (columns.stream().anyMatch(SortColumn::descending)) {
            throw new StaffaException(this + " cuts space, so its columns cannot be DESC");
        }
        return axes;
    }

    public List<String> names() {
        return columns.stream().map(SortColumn::name).toList();
    }

    public Partitioner fit(Schema schema, int parts, Supplier<Batch> sample) {
        return kind.fitter.fit(
                kind.isSpatial()
                        ? RowOrder.NONE
                        : new RowOrder(
                                RadixSort.identity(columns.size()),
                                RowOrder.bind(columns, schema).descending()),
                parts,
                sample);
    }

    @Override
    public String toString() {
        return columns.stream().map(SortColumn::toString).collect(Collectors.joining(", ", kind + "(", ")"));
    }
}
