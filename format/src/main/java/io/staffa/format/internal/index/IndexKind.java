package io.staffa.format.internal.index;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.ValueSet;
import io.staffa.format.internal.sort.RowOrder;
import java.util.List;

/** A kind of index. Each is built from entries in key order; see {@link Entries}. Stateless. */
public interface IndexKind {
    /** The rows that one index covers. */
    enum Scope {
        BLOCKLET,
        FILE
    }

    /** What a search costs in nanoseconds, on a warm local file. */
    default int searchNanos() {
        return scope() == Scope.FILE ? 3000 : 200;
    }

    /** Returns the name that users give and files store. */
    String name();

    Scope scope();

    /** Returns whether a second column goes into the same index, rather than into one of its own. */
    default boolean takesSecondColumn() {
        return false;
    }

    /** Returns whether a flat column of a type can be indexed. */
    default boolean takes(DataType type) {
        return true;
    }

    /** Returns entries as the builder takes them, with any columns that serve only to sort them. */
    default Batch withSortKeys(Batch entries) {
        return entries;
    }

    /** Returns the order in which the builder takes what {@link #withSortKeys} gives. */
    default RowOrder order() {
        return Entries.BY_KEY;
    }

    /** Returns the entries' keys for a column's values. NULL stays NULL. */
    default ColumnVector keysOf(ColumnVector values) {
        return Entries.canonical(values);
    }

    /** Returns whether an index over some columns can look for the rows of a condition. */
    default boolean answers(Condition condition, List<Integer> columns) {
        return condition instanceof Condition.InSet test && test.column() == columns.get(0);
    }

    /** Returns whether the rows that it finds can be just those that match, so that it can count them. */
    default boolean isExact() {
        return true;
    }

    /** Returns how many searches it takes to find a set of values of a type. */
    default int searchCount(ValueSet set, DataType type) {
        return set.rangeCount();
    }

    IndexBuilder builder(Schema entries, IndexOutput out);

    Index open(ByteReader header, IndexSite site);
}
