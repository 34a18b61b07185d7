package io.staffa.table.internal.query;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.internal.filter.Binder;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.Conditions;
import io.staffa.format.internal.sort.RadixSort;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * A table's filter in two steps, for one file.
 *
 * @param onFile what the file's reader applies
 * @param recheck what the reader's rows must still meet, in the table's types; nearly always TRUE
 */
public record FileFilter(FileColumns columns, Filter onFile, Condition recheck) {
    /** Returns whether the reader's rows are exactly those that match. */
    boolean isExact() {
        return recheck.isTrue();
    }

    public boolean rulesOut(Schema file) {
        return Binder.bind(onFile, file).condition().isFalse();
    }

    /** Returns some columns, and those that {@link #keep} needs. */
    public List<String> withRechecked(List<String> wanted) {
        return Stream.concat(wanted.stream(), rechecked().stream()).toList();
    }

    /** Returns what to select from the file for some of the table's columns, whose structs may lack fields. */
    Schema toRead(Schema wanted) {
        return Schema.of(columns.toRead(withRechecked(wanted.names())).stream()
                .map(name -> wanted.find(List.of(name)) >= 0 ? wanted.field(name) : columns.storedField(name))
                .toList());
    }

    /** Returns those of the reader's rows that match, which may be none. */
    Batch keep(Batch stored) {
        if (isExact()) {
            return stored;
        }
        int[] rows = matches(stored);
        Batch kept = new Batch(stored.schema());
        kept.appendRows(stored, rows, 0, rows.length);
        return kept;
    }

    /** Returns the positions of those of the reader's rows that match. */
    public int[] matches(Batch stored) {
        if (isExact()) {
            return RadixSort.identity(stored.rowCount());
        }
        List<ColumnVector> values = columns.convert(stored, rechecked());
        Batch one = new Batch(columns.table());
        List<ColumnVector> cells = rechecked().stream().map(one::column).toList();
        int[] rows = new int[stored.rowCount()];
        int count = 0;
        for (int row = 0; row < rows.length; row++) {
            for (int column = 0; column < cells.size(); column++) {
                cells.get(column).clear();
                cells.get(column).appendRange(values.get(column), row, 1);
            }
            if (Conditions.matches(recheck, one)) {
                rows[count++] = row;
            }
        }
        return Arrays.copyOf(rows, count);
    }

    private List<String> rechecked() {
        return recheck.columns().stream()
                .map(column -> columns.table().field(column).name())
                .toList();
    }
}
