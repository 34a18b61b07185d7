package io.staffa.writer.internal.chunk;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.internal.Zones;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Hashing;
import io.staffa.format.internal.encoding.LongEncoder;
import io.staffa.format.internal.sort.LongInterner;
import io.staffa.format.internal.sort.Ranks;
import io.staffa.format.internal.stream.StreamWriter;
import io.staffa.format.internal.stream.TextRecipe;
import org.jspecify.annotations.Nullable;

/** Picks the smallest form of each of one column's chunks, judging by samples. */
final class FormChooser {
    /** An indirect form is slower to read, so it must be at most this share of the direct one. */
    private static final double WORTHWHILE = 0.8;

    private static final int SAMPLED_ZONES = 3;
    private static final int SAMPLED_STRETCHES = 64;
    private static final int STRETCH_ROWS = 32;
    /** With this many rows per distinct string, a dictionary wins without a contest. */
    private static final int CLEARLY_REPETITIVE = 16;

    private final TextPlanner text = new TextPlanner();
    private final LongVector scratch = new LongVector(DataType.BIGINT);

    void hurry() {
        text.hurry();
    }

    ChunkForm withoutDictionary(BytesVector values) {
        return ChunkForm.values(values, text.plan(values));
    }

    ChunkForm choose(ColumnVector values, @Nullable LongVector reference) {
        if (values.size() == 0) {
            return ChunkForm.values(values, TextRecipe.PLAIN);
        }
        return values instanceof BytesVector bytes
                ? chooseForBytes(bytes)
                : chooseForLongs((LongVector) values, reference);
    }

    private ChunkForm chooseForLongs(LongVector values, @Nullable LongVector reference) {
        double limit = WORTHWHILE * estimate(values);
        if (reference != null && estimate(subtract(values, reference)) < limit) {
            return ChunkForm.difference(scratch);
        }
        int mostDistinct = (int) Math.min(values.size() / 2.0, Math.pow(2, limit * Byte.SIZE / values.size()));
        Ranks ranks = mostDistinct > 1 && seemsRepetitive(values, mostDistinct)
                ? Ranks.of(values, mostDistinct, scratch)
                : null;
        if (ranks != null
                && ranks.distinct().size() > 0
                && estimate(ranks.ids()) + estimate((LongVector) ranks.distinct()) < limit) {
            return ChunkForm.dictionary(ranks);
        }
        return ChunkForm.values(values, TextRecipe.PLAIN);
    }

    private ChunkForm chooseForBytes(BytesVector values) {
        int mostDistinct = values.size() * 3 / 4;
        Ranks ranks = seemsRepetitive(values, mostDistinct) ? Ranks.of(values, mostDistinct, scratch) : null;
        if (ranks == null || ranks.distinct().size() == 0) {
            return withoutDictionary(values);
        }
        if (ranks.distinct().size() <= values.size() / CLEARLY_REPETITIVE) {
            return ChunkForm.dictionary(ranks);
        }
        TextRecipe recipe = text.plan(values);
        double direct = recipe.ratio() * values.totalLength(0, values.size()) + text.newModelBytes();
        // Filters and grouping are faster on ids, so here the dictionary gets the benefit of the doubt.
        double indirect = estimate(ranks.ids())
                + StreamWriter.write(ranks.distinct(), new ByteWriter()).bytes();
        return indirect < 1.05 * direct ? ChunkForm.dictionary(ranks) : ChunkForm.values(values, recipe);
    }

    private LongVector subtract(LongVector values, LongVector reference) {
        scratch.clear();
        scratch.grow(values.size());
        long[] out = scratch.values();
        for (int row = 0; row < values.size(); row++) {
            out[row] = values.longAt(row) - reference.longAt(row);
        }
        scratch.copyNulls(values);
        return scratch;
    }

    /** Returns about how many bytes the values take when encoded. */
    private static double estimate(LongVector values) {
        int zones = Zones.count(values.size());
        int sampled = Math.min(SAMPLED_ZONES, zones);
        long[] present = new long[ZONE_ROWS];
        long bytes = 0;
        long rows = 0;
        for (int i = 0; i < sampled; i++) {
            int zone = (2 * i + 1) * zones / (2 * sampled);
            int count = 0;
            for (int row = zone * ZONE_ROWS;
                    row < zone * ZONE_ROWS + Zones.rowsIn(zone, values.size());
                    row++, rows++) {
                present[count] = values.longAt(row);
                count += values.isNull(row) ? 0 : 1;
            }
            bytes += new LongEncoder(values.type().kind())
                    .next(present, 0, count)
                    .size();
        }
        return (double) bytes * values.size() / rows;
    }

    /** Returns false if a sample shows that building a dictionary would be wasted work. */
    private static boolean seemsRepetitive(ColumnVector values, int mostDistinct) {
        LongInterner seen = new LongInterner();
        int sampled = 0;
        int stride = Math.max(STRETCH_ROWS, values.size() / SAMPLED_STRETCHES);
        for (int from = 0; from < values.size() && seen.size() <= mostDistinct; from += stride) {
            for (int row = from; row < Math.min(values.size(), from + STRETCH_ROWS); row++) {
                if (!values.isNull(row)) {
                    seen.intern(Hashing.of(values, row));
                    sampled++;
                }
            }
        }
        return seen.size() <= mostDistinct && seen.size() <= sampled * 0.99;
    }
}
