package io.staffa.reader.internal.scan;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.sort.RadixSort;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Some columns of a table: their schema, and their positions in the table's. */
public record Projection(Schema schema, int[] columns) {

    public static Projection all(Schema table) {
        return new Projection(table, RadixSort.identity(table.size()));
    }

    public static Projection of(Schema file, List<String> names) {
        return of(file, names.stream().mapToInt(file::positionOf).toArray());
    }

    public static Projection of(Schema file, int[] columns) {
        if (columns.length == 0 || Arrays.stream(columns).distinct().count() < columns.length) {
            throw new StaffaException("Select at least one column, and each only once");
        }
        return new Projection(file.select(columns), columns);
    }

    /** Returns these columns, and then those of some others that are not among them, all without their names. */
    public Projection and(Schema table, int[] others) {
        int[] all = IntStream.concat(Arrays.stream(columns), Arrays.stream(others))
                .distinct()
                .toArray();
        return new Projection(
                Schemas.unnamed(IntStream.range(0, all.length)
                        .mapToObj(i -> (i < columns.length ? schema.field(i) : table.field(all[i])).type())
                        .toList()),
                all);
    }

    /** Returns where a table's column is among these. */
    public int indexOf(int column) {
        return IntStream.range(0, columns.length)
                .filter(i -> columns[i] == column)
                .findFirst()
                .orElseThrow();
    }
}
