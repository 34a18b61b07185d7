package io.staffa.table.internal.change;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.internal.Schemas;
import io.staffa.table.internal.log.Change;
import io.staffa.table.internal.log.TableState;
import io.staffa.table.internal.query.FileFilter;
import io.staffa.table.internal.query.FileFilters;
import io.staffa.table.internal.query.Member;
import io.staffa.table.internal.query.OpenFiles;
import java.util.List;
import org.roaringbitmap.RoaringBitmap;

/** Finds rows of a table, and records them in a change as deleted. */
public record RowDeleter(TableState table, OpenFiles readers, Change change) {

    /** Picks rows to delete. */
    interface Picker {
        /** Returns those of some rows that are to go, given the columns that were asked for. */
        int[] pick(Batch columns, int[] rows);
    }

    /** Deletes the rows that meet a filter, and returns how many. */
    public long delete(Filter filter) {
        return delete(filter, List.of(), (values, rows) -> rows);
    }

    /** Deletes the rows that meet a filter and are picked, and returns how many. */
    long delete(Filter filter, List<String> tested, Picker picker) {
        FileFilters.check(filter, table.schema());
        Schema testedColumns = tested.isEmpty() ? null : Schemas.select(table.schema(), tested);
        long count = 0;
        for (Member member : table.members(filter)) {
            FileFilter own = FileFilters.rewrite(filter, table.schema(), member);
            RoaringBitmap found = new RoaringBitmap();
            try (OpenFiles.Loan loan = readers.borrow(member)) {
                loan.reader()
                        .forEachNumbered(
                                own.onFile(), own.columns().toRead(own.withRechecked(tested)), (stored, numbers) -> {
                                    Batch values = testedColumns == null
                                            ? stored
                                            : new Batch(
                                                    testedColumns, own.columns().convert(stored, tested));
                                    for (int row : picker.pick(values, own.matches(stored))) {
                                        found.add((int) numbers[row]);
                                    }
                                });
            }
            if (!found.isEmpty()) {
                change.delete(member, found);
                count += found.getLongCardinality();
            }
        }
        return count;
    }
}
