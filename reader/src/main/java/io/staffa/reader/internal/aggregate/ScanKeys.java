package io.staffa.reader.internal.aggregate;

import static io.staffa.format.internal.Zones.ZONE_ROWS;
import static java.util.Objects.requireNonNull;

import io.staffa.format.BytesVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.file.ColumnCursor;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.Selection;
import io.staffa.format.internal.stream.ValueList;
import io.staffa.reader.internal.scan.Scanner;
import java.util.Arrays;
import java.util.Objects;

/**
 * Finds the groups of a scan's rows. Where a chunk has a dictionary, or its numbers lie close together, each row has a
 * small code, and only the first row with each code, or each combination of codes, is decoded and hashed.
 */
final class ScanKeys {
    private static final int MOST_COMBINATIONS = 1 << 17;

    /** Clearing this many codes takes as long as hashing a row. */
    private static final int CODES_PER_ROW = 64;

    private final int[] columns;

    /** By column, the bound on its codes in this blocklet, where NULL is 0; or 0 if it has none. */
    private final int[] bounds;

    /** By column, the stored long whose code would be 0. */
    private final long[] origins;

    private final int[] codes = new int[ZONE_ROWS];
    private final int[] textIds = new int[ZONE_ROWS];
    private final CodeCache[] caches;
    private boolean planned;
    private boolean combined;

    ScanKeys(int[] columns) {
        this.columns = columns;
        this.bounds = new int[columns.length];
        this.origins = new long[columns.length];
        this.caches = new CodeCache[columns.length];
    }

    /** Forgets the codes, for another blocklet or another table. */
    void reset() {
        planned = false;
    }

    /** Writes the group of each selected row, adding those that are new. */
    void find(Scanner scanner, GroupTable table, int[] groups) {
        if (!planned) {
            plan(scanner, table.keys);
        }
        int count = scanner.selection().count();
        if (combined) {
            for (int column = 0; column < columns.length; column++) {
                readCodes(scanner, column, column == 0 ? 0 : bounds[column]);
            }
            CodeCache cache = caches[0];
            int missed = cache.lookUp(codes, count, groups);
            if (missed > 0) {
                table.find(
                        Arrays.stream(columns).mapToObj(scanner::read).toList(),
                        cache.missedRows,
                        missed,
                        cache.missedIds);
                cache.learn(codes, count, missed, groups);
            }
            return;
        }
        table.finder.start(count);
        for (int column = 0; column < columns.length; column++) {
            if (bounds[column] > 0 && table.keys.isText(column)) {
                findTextIds(scanner, column, table.finder);
                table.finder.putTextIds(column, textIds);
            } else {
                table.finder.put(column, scanner.read(columns[column]), Selection.EVERY_ROW);
            }
        }
        table.finder.finish(groups);
        table.grow();
    }

    private void findTextIds(Scanner scanner, int column, GroupKeys.Finder finder) {
        readCodes(scanner, column, 0);
        CodeCache cache = caches[column];
        int missed = cache.lookUp(codes, scanner.selection().count(), textIds);
        if (missed > 0) {
            finder.findText(
                    column, (BytesVector) scanner.read(columns[column]), cache.missedRows, missed, cache.missedIds);
            cache.learn(codes, scanner.selection().count(), missed, textIds);
        }
    }

    private void plan(Scanner scanner, GroupKeys keys) {
        planned = true;
        long worthwhile = (long) CODES_PER_ROW
                        * scanner.selection().count()
                        * scanner.workspace().zonesAhead()
                + ZONE_ROWS;
        double product = 1;
        for (int column = 0; column < columns.length; column++) {
            ColumnCursor cursor = scanner.cursor(columns[column]);
            ValueList dictionary = cursor == null ? null : cursor.chunk().dictionary();
            long bound = 0;
            if (dictionary != null) {
                origins[column] = -1;
                bound = dictionary.size() + 1L;
            } else if (cursor != null && !keys.isText(column)) {
                Statistics statistics = scanner.blockletLevel().require(columns[column]);
                long min = ((LongVector) statistics.mins()).longAt(scanner.blocklet());
                long span = ((LongVector) statistics.maxes()).longAt(scanner.blocklet()) - min;
                origins[column] = min - 1;
                bound = span >= 0 && span < MOST_COMBINATIONS / 2 ? span + 2 : 0;
            }
            bounds[column] = bound <= worthwhile ? (int) bound : 0;
            product *= bounds[column];
        }
        combined = product > 0 && (columns.length == 1 || product <= Math.min(MOST_COMBINATIONS, worthwhile));
        for (int column = 0; column < columns.length; column++) {
            if (combined ? column == 0 : bounds[column] > 0 && keys.isText(column)) {
                caches[column] = Objects.requireNonNullElseGet(caches[column], CodeCache::new);
                caches[column].reset(combined ? (int) product : bounds[column]);
            }
        }
    }

    /** Makes a column's codes the last digit of the codes so far, in a base. With 0, it replaces them. */
    private void readCodes(Scanner scanner, int column, int base) {
        scanner.countZone();
        LongVector stored = requireNonNull(scanner.cursor(columns[column])).readIdsOrLongs();
        long[] values = stored.values();
        long origin = origins[column];
        int count = stored.size();
        if (stored.mayHaveNulls()) {
            for (int row = 0; row < count; row++) {
                codes[row] = codes[row] * base + (stored.isNull(row) ? 0 : (int) (values[row] - origin));
            }
        } else {
            for (int row = 0; row < count; row++) {
                codes[row] = codes[row] * base + (int) (values[row] - origin);
            }
        }
    }
}
