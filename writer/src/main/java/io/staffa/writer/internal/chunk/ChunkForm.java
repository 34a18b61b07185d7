package io.staffa.writer.internal.chunk;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.Zones;
import io.staffa.format.internal.sort.Ranks;
import io.staffa.format.internal.stream.TextRecipe;
import org.jspecify.annotations.Nullable;

/**
 * What a chunk's data pages hold: the values, ids into a dictionary, differences from another column, or lengths.
 *
 * @param recipe how the stored values are written, if they are byte strings
 * @param firstElements for lists' lengths, each zone's first element, and then the number of them all
 */
record ChunkForm(
        ColumnVector stored,
        @Nullable ColumnVector dictionary,
        boolean difference,
        TextRecipe recipe,
        int @Nullable [] firstElements) {
    static ChunkForm values(ColumnVector values, TextRecipe recipe) {
        return new ChunkForm(values, null, false, recipe, null);
    }

    static ChunkForm dictionary(Ranks ranks) {
        return new ChunkForm(ranks.ids(), ranks.distinct(), false, TextRecipe.PLAIN, null);
    }

    static ChunkForm difference(LongVector differences) {
        return new ChunkForm(differences, null, true, TextRecipe.PLAIN, null);
    }

    static ChunkForm lengths(LongVector lengths) {
        int[] firsts = new int[Zones.count(lengths.size()) + 1];
        for (int row = 0; row < lengths.size(); row++) {
            firsts[row / ZONE_ROWS + 1] += (int) lengths.longAt(row);
        }
        for (int zone = 1; zone < firsts.length; zone++) {
            firsts[zone] += firsts[zone - 1];
        }
        return new ChunkForm(lengths, null, false, TextRecipe.PLAIN, firsts);
    }
}
