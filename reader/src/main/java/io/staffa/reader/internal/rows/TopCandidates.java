package io.staffa.reader.internal.rows;

import io.staffa.format.Batch;
import io.staffa.format.internal.index.Entries;
import io.staffa.format.internal.index.RankingIndex;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.ReadContext;
import io.staffa.reader.Plan;
import io.staffa.reader.internal.scan.CoveringIndexes;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Scanner;
import io.staffa.reader.internal.source.DeletedRows;
import org.jspecify.annotations.Nullable;

/** Gathers from a treap the best values of its second column, with every row that ties with the last of them. */
final class TopCandidates implements RankingIndex.Ranking {
    /** Past this many ties for the last place, a scan, which can skip them, is faster. */
    private static final int MOST_TIES = 1 << 12;

    private static final int MOST_ROWS = 1 << 15;
    /** Each row wanted may cost a leaf, which is as much as scanning this many rows. */
    private static final int ROWS_PER_LEAF_READ = 1 << 12;

    private static final int ALWAYS_WORTHWHILE = 128;

    private final RowOrder order;
    private final int limit;
    private final DeletedRows deleted;
    private @Nullable Batch best;
    /** Whether the first {@code limit} are sorted, so that a new entry must at least tie with the last of them. */
    private boolean full;

    private boolean improved;

    private TopCandidates(DeletedRows deleted, boolean descending, int limit) {
        this.deleted = deleted;
        this.order = new RowOrder(new int[] {1}, new boolean[] {descending});
        this.limit = limit;
    }

    /**
     * Returns entries that include the first {@code limit} rows in an order, or null if no treap gives them cheaply.
     */
    static @Nullable Batch find(Execution execution, Scanner scanner, int column, boolean descending, long limit) {
        long worthwhile =
                Math.max(ALWAYS_WORTHWHILE, scanner.workspace().file().footer().rowCount() / ROWS_PER_LEAF_READ);
        if (limit > MOST_ROWS || (limit > worthwhile && execution.choice() != Plan.INDEX)) {
            return null;
        }
        RankingIndex index =
                CoveringIndexes.find(execution, scanner, RankingIndex.class, column, 1, "for the top rows");
        if (index == null) {
            return null;
        }
        ReadContext context = scanner.workspace().context();
        TopCandidates candidates = new TopCandidates(scanner.plan().split().deleted(), descending, (int) limit);
        index.rank(index.positionsOf(CoveringIndexes.coveredFilter(scanner), context), descending, candidates, context);
        candidates.trim();
        if (candidates.isOverwhelmed()) {
            execution.note("Scanned after all, as too many rows tie for the last place");
            return null;
        }
        return candidates.best;
    }

    @Override
    public boolean wants(Statistics bounds, int unit) {
        trim();
        return best == null
                || !full
                || (!isOverwhelmed()
                        && ColumnRanking.compareBound(bounds, unit, best.column(1), limit - 1, order.descending()[0])
                                <= 0);
    }

    @Override
    public void offer(Batch entries, int from, int count) {
        Batch all = best == null ? new Batch(entries.schema()) : best;
        for (int row = from; row < from + count; row++) {
            int comparison = full ? order.compare(entries, row, all, limit - 1) : -1;
            if (comparison <= 0 && !deleted.contains(Entries.rows(entries).longAt(row))) {
                all.appendRange(entries, row, 1);
                improved |= comparison < 0;
            }
        }
        best = all;
    }

    private void trim() {
        Batch all = best;
        if (all != null && improved && all.rowCount() >= limit) {
            improved = false;
            int[] positions = order.sort(all);
            int kept = limit;
            while (kept < positions.length && order.compare(all, positions[kept], all, positions[limit - 1]) == 0) {
                kept++;
            }
            best = RowOrder.pick(all, positions, kept);
            full = true;
        }
    }

    private boolean isOverwhelmed() {
        return best != null && best.rowCount() > limit + MOST_TIES;
    }
}
