package io.staffa.format.internal.value;

import io.staffa.format.ColumnVector;
import io.staffa.format.ListVector;
import io.staffa.format.StaffaException;
import io.staffa.format.StructVector;
import java.util.Set;
import java.util.TreeSet;

/** Refuses a map that has a key twice. */
public final class MapKeys {
    private static final int MOST_KEYS_COMPARED_IN_PAIRS = 12;

    private MapKeys() {}

    public static void requireDistinct(ListVector maps, int row) {
        requireDistinct(maps, maps.starts()[row], maps.lengths()[row]);
    }

    /** Checks a run of entries, which need not be a row yet. */
    public static void requireDistinct(ListVector maps, int start, int length) {
        ColumnVector keys = ((StructVector) maps.elements()).fields().get(0);
        Set<Integer> seen =
                length <= MOST_KEYS_COMPARED_IN_PAIRS ? null : new TreeSet<>((a, b) -> keys.compare(a, keys, b));
        for (int key = start; key < start + length; key++) {
            boolean repeated = seen != null && !seen.add(key);
            for (int earlier = start; seen == null && !repeated && earlier < key; earlier++) {
                repeated = keys.compare(earlier, keys, key) == 0;
            }
            if (repeated) {
                throw new StaffaException("A map has the key " + StoredValues.show(keys.value(key)) + " twice");
            }
        }
    }
}
