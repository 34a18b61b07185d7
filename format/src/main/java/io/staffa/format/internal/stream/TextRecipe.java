package io.staffa.format.internal.stream;

import io.staffa.format.internal.encoding.BytesEncoding;
import io.staffa.format.internal.encoding.Encodings;
import io.staffa.format.internal.encoding.TextModel;

/**
 * How a stream of byte strings is written.
 *
 * @param ratio the stored bytes expected per byte of text, by which pages are sized
 */
public record TextRecipe(BytesEncoding encoding, TextModel model, boolean zstd, double ratio) {
    public static final TextRecipe PLAIN = new TextRecipe(Encodings.PLAIN, TextModel.NONE, false, 1);

    public TextRecipe withRatio(double measured) {
        return new TextRecipe(encoding, model, zstd, measured);
    }
}
