package io.staffa.writer.internal.chunk;

import io.staffa.format.ColumnVector;
import io.staffa.format.LongVector;
import io.staffa.format.internal.sort.Ranks;
import io.staffa.format.internal.stream.TextRecipe;
import org.jspecify.annotations.Nullable;

/**
 * What a chunk's data pages hold: the values, ids into a dictionary, or differences from another column.
 *
 * @param recipe how the stored values are written, if they are byte strings
 */
record ChunkForm(ColumnVector stored, @Nullable ColumnVector dictionary, boolean difference, TextRecipe recipe) {
    static ChunkForm values(ColumnVector values, TextRecipe recipe) {
        return new ChunkForm(values, null, false, recipe);
    }

    static ChunkForm dictionary(Ranks ranks) {
        return new ChunkForm(ranks.ids(), ranks.distinct(), false, TextRecipe.PLAIN);
    }

    static ChunkForm difference(LongVector differences) {
        return new ChunkForm(differences, null, true, TextRecipe.PLAIN);
    }
}
