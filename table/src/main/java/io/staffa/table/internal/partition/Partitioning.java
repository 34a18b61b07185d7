package io.staffa.table.internal.partition;

import io.staffa.format.Batch;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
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

    /** Returns this with its columns checked, and spelled as in a schema. */
    public Partitioning boundTo(Schema schema) {
        int[] positions = names().stream()
                .mapToInt(name -> Schemas.flatPosition(schema, name, "partitioned by"))
                .toArray();
        if (Arrays.stream(positions).distinct().count() < positions.length) {
            throw new StaffaException("The partitioner " + this + " names a column twice");
        }
        return new Partitioning(kind, RowOrder.bind(columns, schema).describe(schema));
    }

    public List<String> names() {
        return columns.stream().map(SortColumn::name).toList();
    }

    public Partitioner fit(Schema schema, int parts, Supplier<Batch> sample) {
        return kind.fitter.fit(
                new RowOrder(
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
