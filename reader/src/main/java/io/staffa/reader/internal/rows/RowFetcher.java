package io.staffa.reader.internal.rows;

import static io.staffa.format.internal.Zones.ZONE_ROWS;
import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.stream.Selection;
import io.staffa.reader.internal.scan.Projection;
import org.jspecify.annotations.Nullable;

/** Fetches rows by number. It visits them in file order, so each page is read once. */
public final class RowFetcher {
    /** Reading ahead pays only where most pages are wanted. */
    private static final int ZONES_BRIDGED = 2;

    private RowFetcher() {}

    public static Batch fetch(Workspace workspace, Projection projection, long[] rowNumbers) {
        return requireNonNull(fetchWithin(Long.MAX_VALUE, workspace, projection, rowNumbers));
    }

    /** Returns the rows, or null as soon as they take more than {@code mostBytes}. */
    static @Nullable Batch fetchWithin(long mostBytes, Workspace workspace, Projection projection, long[] rowNumbers) {
        StaffaFile file = workspace.file();
        boolean ascending = true;
        for (int i = 0; i < rowNumbers.length; i++) {
            if (rowNumbers[i] < 0 || rowNumbers[i] >= file.footer().rowCount()) {
                throw new StaffaException("There is no row " + rowNumbers[i] + ": "
                        + file.source().location() + " has " + file.footer().rowCount() + " rows, numbered from 0");
            }
            ascending &= i == 0 || rowNumbers[i - 1] < rowNumbers[i];
        }
        file.prefetch(projection.columns(), workspace.decoder());
        if (ascending) {
            return fetchAscending(mostBytes, workspace, projection, rowNumbers, rowNumbers.length);
        }
        long[] sorted = rowNumbers.clone();
        int[] origins = RadixSort.identity(sorted.length);
        RadixSort.sort(sorted, origins, sorted.length);
        int[] positions = new int[sorted.length];
        int distinct = 0;
        for (int i = 0; i < sorted.length; i++) {
            if (distinct == 0 || sorted[i] != sorted[distinct - 1]) {
                sorted[distinct++] = sorted[i];
            }
            positions[origins[i]] = distinct - 1;
        }
        Batch found = fetchAscending(mostBytes, workspace, projection, sorted, distinct);
        if (found == null) {
            return null;
        }
        Batch asked = new Batch(projection.schema());
        asked.appendRows(found, positions, 0, positions.length);
        return asked;
    }

    private static @Nullable Batch fetchAscending(
            long mostBytes, Workspace workspace, Projection projection, long[] rowNumbers, int count) {
        Footer footer = workspace.file().footer();
        Batch found = new Batch(projection.schema());
        for (int next = 0, ahead = 0; next < count; ) {
            workspace.moveTo(footer.blockletOf(rowNumbers[next]));
            Footer.Blocklet blocklet = footer.blocklets().get(workspace.blocklet());
            long end = blocklet.firstRow() + blocklet.rows();
            for (ahead = Math.max(ahead, next);
                    ahead + 1 < count
                            && rowNumbers[ahead + 1] < Math.min(end, rowNumbers[ahead] + ZONES_BRIDGED * ZONE_ROWS); ) {
                ahead++;
            }
            int zone = (int) (rowNumbers[next] - blocklet.firstRow()) / ZONE_ROWS;
            Selection selection =
                    workspace.selectZone(zone, (int) (rowNumbers[ahead] - blocklet.firstRow()) / ZONE_ROWS);
            long first = blocklet.firstRow() + (long) zone * ZONE_ROWS;
            int picks = 0;
            while (next < count && rowNumbers[next] < first + selection.count()) {
                selection.buffer()[picks++] = (int) (rowNumbers[next++] - first);
            }
            selection.narrowTo(picks);
            for (int i = 0; i < projection.columns().length; i++) {
                found.column(i)
                        .appendRange(
                                workspace.read(
                                        projection.columns()[i], found.column(i).type()),
                                0,
                                picks);
            }
            if (count > 1 && found.sizeInBytes() > mostBytes) {
                return null;
            }
        }
        return found;
    }
}
