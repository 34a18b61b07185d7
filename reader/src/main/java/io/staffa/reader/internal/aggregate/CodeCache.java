package io.staffa.reader.internal.aggregate;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import java.util.Arrays;

/** Remembers the id that each small code of one blocklet stands for, such as a dictionary's, so that few rows are hashed. */
final class CodeCache {
    final int[] missedRows = new int[ZONE_ROWS];
    final int[] missedIds = new int[ZONE_ROWS];

    /** By code, its id plus one, or 0. */
    private int[] ids = {};

    /** Forgets everything, and makes room for the codes below a bound. */
    void reset(int bound) {
        if (ids.length < bound) {
            ids = new int[bound + bound / 4];
        } else {
            Arrays.fill(ids, 0, bound, 0);
        }
    }

    /** Writes the ids that are known, lists the first row of each other code in {@link #missedRows}, and returns how many those are. */
    int lookUp(int[] codes, int count, int[] out) {
        int[] known = ids;
        int any = 0;
        for (int row = 0; row < count; row++) {
            int id = known[codes[row]] - 1;
            out[row] = id;
            any |= id;
        }
        int missed = 0;
        for (int row = 0; any < 0 && row < count; row++) {
            if (known[codes[row]] == 0) {
                known[codes[row]] = -1;
                missedRows[missed++] = row;
            }
        }
        return missed;
    }

    /** Takes the {@link #missedIds}, and writes every row's id. */
    void learn(int[] codes, int count, int missed, int[] out) {
        for (int i = 0; i < missed; i++) {
            ids[codes[missedRows[i]]] = missedIds[i] + 1;
        }
        for (int row = 0; row < count; row++) {
            out[row] = ids[codes[row]] - 1;
        }
    }
}
