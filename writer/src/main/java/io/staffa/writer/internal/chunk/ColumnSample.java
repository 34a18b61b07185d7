package io.staffa.writer.internal.chunk;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.bytes.Bits;
import io.staffa.format.internal.bytes.Hashing;
import io.staffa.format.internal.encoding.packed.BitPacking;
import io.staffa.format.internal.sort.LongInterner;

/**
 * Rows from all over a chunk.
 *
 * @param ids a number for each distinct value, NULL included, by sampled row
 * @param entropy about the bits that telling one value from the others takes
 * @param changes the share of the rows that differ from the one before
 * @param scatteredChanges the share of the sampled rows that differ from the sampled one before
 * @param distinct about how many values the whole chunk has
 * @param bits about what a row takes in the file
 */
record ColumnSample(int[] ids, double entropy, double changes, double scatteredChanges, double distinct, double bits) {
    private static final int MOST_ROWS = 1024;
    private static final double BITS_PER_TEXT_BYTE = 3;

    /** Samples the same rows of all the chunks that have as many. */
    static ColumnSample of(ColumnVector values) {
        int count = Math.min(MOST_ROWS, values.size() / 4);
        int[] rows = scatteredPairs(count, values.size() - 1, 1);
        long[] hashes = hashesOf(values, rows);
        int[] ids = new int[count];
        int[] times = new int[count];
        LongInterner seen = new LongInterner();
        int changes = 0;
        double scatteredChanges = 0;
        long changedBits = 0;
        for (int i = 0; i < count; i++) {
            int row = rows[2 * i + 1];
            ids[i] = seen.intern(hashes[2 * i + 1]);
            times[ids[i]]++;
            scatteredChanges += i > 0 && ids[i] != ids[i - 1] ? 1 : 0;
            if (hashes[2 * i + 1] != hashes[2 * i]) {
                changes++;
                changedBits += values instanceof BytesVector text
                        ? (long) (BITS_PER_TEXT_BYTE * text.lengths()[row])
                        : stepBits((LongVector) values, row);
            }
        }
        double entropy = 0;
        double once = 0;
        double twice = 0;
        for (int id = 0; id < seen.size(); id++) {
            entropy += times[id] * (Bits.log(count) - Bits.log(times[id])) / count;
            once += times[id] == 1 ? 1 : 0;
            twice += times[id] == 2 ? 1 : 0;
        }
        // Chao's estimate of the values that were not seen.
        double distinct = Math.min(
                seen.size() + once * (once - 1) / (2 * twice + 2),
                seen.size() + once * values.size() / Math.max(1, count));
        double changing = (double) changes / Math.max(1, count);
        double direct = (double) changedBits / Math.max(1, count);
        double asIds =
                idBits(entropy, changing) + distinct / Math.max(1, values.size()) * changedBits / Math.max(1, changes);
        return new ColumnSample(
                ids,
                entropy,
                changing,
                scatteredChanges / Math.max(1, count),
                distinct,
                Math.min(direct + changing, asIds));
    }

    /**
     * Returns two neighbouring rows from each of so many equal parts. They start at one of the places, which lie a stride apart.
     * The choice is as if at random, and so out of step with any cycle in the values.
     */
    static int[] scatteredPairs(int parts, int places, int stride) {
        int[] rows = new int[2 * parts];
        for (int part = 0, from = 0; part < parts; part++) {
            int to = (int) ((part + 1L) * places / parts);
            rows[2 * part] = stride * (from + Math.floorMod(Hashing.ofLong(part), to - from));
            rows[2 * part + 1] = rows[2 * part] + 1;
            from = to;
        }
        return rows;
    }

    /** Each row is a miss in the processor's cache. In a loop that does nothing else, those overlap. */
    static long[] hashesOf(ColumnVector values, int[] rows) {
        long[] hashes = new long[rows.length];
        for (int i = 0; i < rows.length; i++) {
            hashes[i] = values.isNull(rows[i]) ? 1 : Hashing.of(values, rows[i]);
        }
        return hashes;
    }

    /** Returns about what a row's id takes. */
    double idBits() {
        return Math.min(bits, idBits(entropy, changes));
    }

    /** In runs, only a row that changes takes an id, and about 4 bits for its place. */
    private static double idBits(double entropy, double changes) {
        return Math.min(entropy, changes * (entropy + 4));
    }

    private static int stepBits(LongVector values, int row) {
        int width = BitPacking.widthOf(Math.abs(values.longAt(row) - values.longAt(row - 1)));
        // Most floats were short decimals.
        return values.type().kind().isFloating() ? Math.min(width, 20) : width;
    }
}
