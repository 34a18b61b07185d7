package io.staffa.reader.internal.rows;

import static io.staffa.format.internal.Zones.ZONE_ROWS;
import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.stream.Selection;
import io.staffa.reader.internal.scan.Projection;
import io.staffa.reader.internal.scan.Scanner;
import io.staffa.reader.internal.scan.Wave;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Fetches rows by id. It visits them in the order of a scan, so each page is read once. */
public final class RowFetcher {
    /** Reading ahead pays only where most pages are wanted. */
    private static final int ZONES_BRIDGED = 2;

    /** On remote storage, the pages of so many zones are asked for at once. */
    private static final int ZONES_PER_WAVE = 256;

    private RowFetcher() {}

    public static Batch fetch(Scanner scanner, Projection projection, long[] ids) {
        return requireNonNull(fetchWithin(Long.MAX_VALUE, scanner, projection, ids));
    }

    /** Returns the rows, or null as soon as they take more than {@code mostBytes}. */
    static @Nullable Batch fetchWithin(long mostBytes, Scanner scanner, Projection projection, long[] ids) {

        boolean ascending = true;
        for (int i = 0; i < ids.length; i++) {

            ascending &= i == 0 || ids[i - 1] < ids[i];
        }

        if (ascending) {
            return fetchAscending(mostBytes, scanner, projection, ids, ids.length);
        }
        long[] sorted = ids.clone();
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
        Batch found = fetchAscending(mostBytes, scanner, projection, sorted, distinct);
        if (found == null) {
            return null;
        }
        Batch asked = new Batch(projection.schema());
        asked.appendRows(found, positions, 0, positions.length);
        return asked;
    }

    private static @Nullable Batch fetchAscending(
            long mostBytes, Scanner scanner, Projection projection, long[] ids, int count) {
        Batch found = new Batch(projection.schema());
        // One row is given whatever its size.
        long bound = count > 1 ? mostBytes : Long.MAX_VALUE;
        for (int from = 0, to; from < count; from = to) {
            scanner.enter(positionOf(ids[from]));
            to = scanner.isRemote() ? endOfWave(ids, from, count) : count;
            try (Wave wave = scanner.isRemote() ? startWave(scanner, projection, ids, from, to) : null) {
                if (!append(scanner, projection, ids, from, to, found, bound)) {
                    return null;
                }
            }
        }
        return found;
    }

    private static int endOfWave(long[] ids, int from, int count) {
        int to = from + 1;
        for (int zones = 1; to < count && zones < ZONES_PER_WAVE; to++) {
            zones += ids[to] / ZONE_ROWS == ids[to - 1] / ZONE_ROWS ? 0 : 1;
        }
        return to;
    }

    private static Wave startWave(Scanner scanner, Projection projection, long[] ids, int from, int to) {
        Wave wave = scanner.newWave(projection.columns());
        for (int first = from, next = from; first < to; first = next) {
            int position = positionOf(ids[first]);
            while (next < to && positionOf(ids[next]) == position) {
                next++;
            }
            wave.addRows(
                    position,
                    Arrays.stream(ids, first, next)
                            .map(id -> id & ((1L << Scanner.ROW_BITS) - 1))
                            .toArray());
        }
        wave.start();
        return wave;
    }

    /** Returns false as soon as the rows take more than {@code mostBytes}. */
    private static boolean append(
            Scanner scanner, Projection projection, long[] ids, int from, int to, Batch found, long mostBytes) {
        for (int next = from, ahead = from; next < to; ) {
            Footer footer = scanner.enter(positionOf(ids[next])).view().file().footer();
            scanner.moveTo(footer.blockletOf(ids[next] - scanner.idOf(0)));
            long start = scanner.idOf(scanner.blockletEntry().firstRow());
            long end = start + scanner.blockletEntry().rows();
            for (ahead = Math.max(ahead, next);
                    ahead + 1 < to && ids[ahead + 1] < Math.min(end, ids[ahead] + ZONES_BRIDGED * ZONE_ROWS); ) {
                ahead++;
            }
            int zone = (int) (ids[next] - start) / ZONE_ROWS;
            Selection selection = scanner.workspace().selectZone(zone, (int) (ids[ahead] - start) / ZONE_ROWS);
            long first = start + (long) zone * ZONE_ROWS;
            int picks = 0;
            while (next < to && ids[next] < first + selection.count()) {
                selection.buffer()[picks++] = (int) (ids[next++] - first);
            }
            MalformedException.check(picks > 0, "a row lies past the end of the file");
            selection.narrowTo(picks);
            found.appendRange(scanner.readUncounted(projection), 0, picks);
            if (found.sizeInBytes() > mostBytes) {
                return false;
            }
        }
        return true;
    }

    private static int positionOf(long id) {
        return (int) (id >>> Scanner.ROW_BITS);
    }
}
