package io.staffa.reader.internal.aggregate;

import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.file.ColumnCursor;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Cut;
import io.staffa.format.internal.sort.ValueIds;
import io.staffa.format.internal.stats.Extremes;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.ValueList;
import io.staffa.reader.internal.scan.Scanner;
import org.jspecify.annotations.Nullable;

/**
 * A grouping column's ids within one blocklet, with 0 for NULL: one more than the chunk's dictionary id, or than the
 * distance from its least value if that is short, or else in the order first seen.
 */
final class LocalKeys {
    private static final int WIDEST_RANGE = 1 << 16;

    private final GlobalKeys global;
    private final int blocklet;
    private final @Nullable ValueList dictionary;
    private final @Nullable ValueIds seen;
    private final long min;
    private final int idCount;
    private @Nullable ColumnVector values;
    private int[] globalIds = {};

    LocalKeys(Workspace workspace, GlobalKeys global) {
        this.global = global;
        this.blocklet = workspace.blocklet();
        this.dictionary = workspace.cursor(global.column).chunk().dictionary();
        Statistics bounds = workspace.file().column(global.column).statistics();
        this.min = bounds.mins() instanceof LongVector mins ? mins.longAt(blocklet) : 0;
        long span = bounds.maxes() instanceof LongVector maxes ? maxes.longAt(blocklet) - min : -1;
        boolean narrow = span >= 0 && span < WIDEST_RANGE;
        this.seen =
                dictionary != null || narrow ? null : new ValueIds(bounds.mins().type());
        this.idCount = dictionary != null ? dictionary.size() + 1 : narrow ? (int) span + 2 : -1;
    }

    int column() {
        return global.column;
    }

    boolean hasDictionary() {
        return dictionary != null;
    }

    /** Returns the bound on ids, or -1 if it is not known ahead. */
    int idCount() {
        return idCount;
    }

    /** Writes the ids of the selected rows. */
    void read(Scanner scanner, int[] ids) {
        ColumnCursor cursor = scanner.cursor(global.column);
        if (seen != null) {
            ColumnVector read = cursor.read();
            for (int row = 0; row < read.size(); row++) {
                ids[row] = seen.idOf(read, row);
            }
            return;
        }
        LongVector read = cursor.readIdsOrLongs();
        long[] stored = read.values();
        long origin = (dictionary != null ? 0 : min) - 1;
        for (int row = 0, count = read.size(); row < count; row++) {
            ids[row] = (int) (stored[row] - origin);
        }
        for (int row = 0; read.mayHaveNulls() && row < read.size(); row++) {
            ids[row] = read.isNull(row) ? 0 : ids[row];
        }
    }

    /** Returns the id that a whole unit's rows share, going by its statistics, or -1 if they may differ. */
    int constantId(Statistics bounds, int unit, Workspace workspace) {
        if (bounds.isAllNull(unit)) {
            return 0;
        }
        if (bounds.nullCount(unit) > 0
                || !bounds.isMinExact(unit)
                || !bounds.isMaxExact(unit)
                || Extremes.compareStored(bounds.mins(), unit, bounds.maxes(), unit) != 0) {
            return -1;
        }
        if (dictionary != null) {
            return 1
                    + dictionary.countBelow(
                            Cut.below(bounds.mins(), unit),
                            workspace.cursor(global.column).dictionaryReader());
        }
        return seen != null
                ? seen.idOf(bounds.mins(), unit)
                : (int) (((LongVector) bounds.mins()).longAt(unit) - min) + 1;
    }

    /** Loads what {@link #globalId} needs, while the workspace is still at the blocklet. */
    void finish(Workspace workspace) {
        if (seen != null) {
            values = seen.values();
        } else if (dictionary != null && global.dictionary == null) {
            values = dictionary.all(workspace.cursor(global.column).dictionaryReader());
        }
        globalIds = new int[values == null ? 0 : values.size() + 1];
    }

    int globalId(int id) {
        if (id == 0) {
            return 0;
        }
        if (global.dictionary != null) {
            return 1 + global.dictionary.globalId(blocklet, id - 1);
        }
        if (values == null) {
            return global.seen.idOf(min + id - 1);
        }
        if (globalIds[id] == 0) {
            globalIds[id] = global.seen.idOf(values, id - 1);
        }
        return globalIds[id];
    }
}
