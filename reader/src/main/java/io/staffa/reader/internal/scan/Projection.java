package io.staffa.reader.internal.scan;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.sort.RadixSort;
import java.util.Arrays;
import java.util.List;

/** Some columns of a file: their schema, and their positions in the file's. */
public record Projection(Schema schema, int[] columns) {
    public static Projection all(Schema file) {
        return new Projection(file, RadixSort.identity(file.size()));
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
}
