package io.staffa.reader.internal.filter;

import io.staffa.format.internal.bytes.Needle;
import io.staffa.format.internal.encoding.Masks;
import io.staffa.format.internal.encoding.symbols.SymbolSearch;
import io.staffa.format.internal.file.ColumnCursor;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Condition;
import io.staffa.reader.internal.source.FileView;
import org.jspecify.annotations.Nullable;

/**
 * Thins out a zone of text on its symbol codes, by some bytes that every match of a condition holds, so that only the
 * rest is decoded and tested. It rests for a while wherever too many rows get through. Not thread-safe.
 */
final class CodeScreen {
    private static final int SHORTEST_NEEDLE = 2;

    /** Past one row in so many, the whole zone is decoded anyway. */
    private static final int ROWS_PER_SURVIVOR = 5;

    private static final int ZONES_OF_REST = 32;

    /** Learning the symbols takes as long as decoding a zone, which may be all that a lookup reads. */
    private static final int FIRST_ZONE = 1;

    private final @Nullable SymbolSearch search;
    private final int column;
    private int zonesToWait = FIRST_ZONE;

    CodeScreen(Condition condition) {
        Needle needle = null;
        if (condition instanceof Condition.Matches like && like.expected()) {
            needle = like.pattern().needle();
        } else if (condition instanceof Condition.InSet test && !test.nullMatches()) {
            needle = test.set().sharedPrefix();
        }
        this.search = needle == null || needle.length() < SHORTEST_NEEDLE ? null : new SymbolSearch(needle);
        this.column = search == null ? -1 : condition.columns().get(0);
    }

    /** Rejects rows that cannot match, and returns whether so few are left that they should be read alone. */
    boolean reject(FileView view, Workspace workspace, int[] mask) {
        if (search == null || --zonesToWait >= 0) {
            return false;
        }
        int rows = workspace.selection().count();
        ColumnCursor cursor = view.cursor(workspace, column);
        if (cursor == null || !cursor.rejectWithout(search, mask)) {
            zonesToWait = 0;
            return false;
        }
        boolean few = Masks.countSurvivors(mask, rows) <= rows / ROWS_PER_SURVIVOR;
        zonesToWait = few ? 0 : ZONES_OF_REST;
        return few;
    }
}
