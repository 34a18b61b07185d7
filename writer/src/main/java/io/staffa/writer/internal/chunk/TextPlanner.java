package io.staffa.writer.internal.chunk;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.Zstd;
import io.staffa.format.BytesVector;
import io.staffa.format.DataType;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.encoding.Encodings;
import io.staffa.format.internal.encoding.TextModel;
import io.staffa.format.internal.encoding.symbols.SymbolTrainer;
import io.staffa.format.internal.stream.TextRecipe;
import io.staffa.format.internal.stream.TextTrial;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks how one column's byte strings are written. It keeps a recipe, and its model, until that stops doing well. */
final class TextPlanner {
    private static final double TOLERATED_DRIFT = 1.15;
    private static final int LEAST_TO_TRAIN_ON = 16 << 10;
    private static final int TRAINING_BYTES = 512 << 10;
    private static final int HURRIED_TRAINING_BYTES = 24 << 10;
    private static final int TRAINING_BYTES_PER_VALUE = 4 << 10;
    private static final int ZSTD_DICTIONARY_BYTES = 32 << 10;
    private static final int RAW_PIECE_BYTES = 512;
    private static final double INCOMPRESSIBLE = 0.95;
    /** A dictionary seldom shrinks zstd's pages to less than this share. */
    private static final double BEST_DICTIONARY_GAIN = 0.7;

    /** Nor does a trained dictionary shrink them to less than this share of what a raw one leaves. */
    private static final double BEST_TRAINING_GAIN = 0.85;

    private @Nullable TextRecipe current;
    private long plannedForBytes;
    private int newModelBytes;
    private boolean hurried;

    void hurry() {
        hurried = true;
    }

    /** Returns the recipe for a chunk, with its ratio there. */
    TextRecipe plan(BytesVector values) {
        TextTrial trial = new TextTrial(values);
        long bytes = values.totalLength(0, values.size());
        TextRecipe kept = current == null ? null : trial.measure(current);
        newModelBytes = 0;
        if (current != null
                && kept != null
                && kept.ratio() <= current.ratio() * TOLERATED_DRIFT
                && kept.ratio() >= current.ratio() / TOLERATED_DRIFT / TOLERATED_DRIFT
                && bytes <= 4 * plannedForBytes) {
            return kept;
        }
        List<TextRecipe> untrained = trial.untrained();
        TextRecipe best = Collections.min(untrained, Comparator.comparingDouble(TextTrial::cost));
        TextRecipe smallest = Collections.min(untrained, Comparator.comparingDouble(TextRecipe::ratio));
        current = kept != null && TextTrial.cost(kept) <= TextTrial.cost(best) ? kept : best;
        plannedForBytes = bytes;
        if (bytes >= LEAST_TO_TRAIN_ON
                && smallest.ratio() < INCOMPRESSIBLE
                && values.type().kind() != TypeKind.DECIMAL) {
            BytesVector sample = trainingSample(values, bytes);
            consider(
                    new TextRecipe(Encodings.SYMBOLS, new TextModel(SymbolTrainer.train(sample), null), false, 0.4),
                    trial,
                    bytes);
            TextRecipe hoped =
                    new TextRecipe(smallest.encoding(), TextModel.NONE, true, smallest.ratio() * BEST_DICTIONARY_GAIN);
            byte[] dictionary = !hurried
                            && TextTrial.cost(hoped) < TextTrial.cost(current)
                            && rawDictionaryCompetes(hoped, sample, trial)
                    ? trainZstd(sample)
                    : null;
            if (dictionary != null) {
                consider(
                        new TextRecipe(smallest.encoding(), new TextModel(null, dictionary), true, hoped.ratio()),
                        trial,
                        bytes);
            }
        }
        return current;
    }

    /** Returns the size of the model that the last plan brought in. */
    int newModelBytes() {
        return newModelBytes;
    }

    private void consider(TextRecipe trained, TextTrial trial, long bytes) {
        TextRecipe measured = trial.measure(trained);
        ByteWriter model = new ByteWriter();
        trained.model().writeTo(model);
        if (TextTrial.cost(measured) * bytes + model.size()
                < TextTrial.cost(requireNonNull(current)) * bytes + newModelBytes) {
            current = measured;
            newModelBytes = model.size();
        }
    }

    /** Training takes longer than all else here. Pieces of the sample itself, as the dictionary, show if it could win. */
    private boolean rawDictionaryCompetes(TextRecipe hoped, BytesVector sample, TextTrial trial) {
        int bytes = (int) sample.totalLength(0, sample.size());
        if (bytes < LEAST_TO_TRAIN_ON) {
            return false;
        }
        // Its first byte keeps it from passing for a dictionary in zstd's own format.
        int pieces = Math.min(ZSTD_DICTIONARY_BYTES, bytes / 16) / RAW_PIECE_BYTES;
        byte[] raw = new byte[1 + pieces * RAW_PIECE_BYTES];
        for (int i = 0; i < pieces; i++) {
            System.arraycopy(sample.data(), bytes / pieces * i, raw, 1 + i * RAW_PIECE_BYTES, RAW_PIECE_BYTES);
        }
        TextRecipe measured =
                trial.measure(new TextRecipe(hoped.encoding(), new TextModel(null, raw), true, hoped.ratio()));
        return TextTrial.cost(measured) * BEST_TRAINING_GAIN < TextTrial.cost(requireNonNull(current));
    }

    private BytesVector trainingSample(BytesVector values, long bytes) {
        long perValue = Math.min(TRAINING_BYTES_PER_VALUE, bytes / values.size() + 1);
        int stride = (int) (perValue * values.size() / (hurried ? HURRIED_TRAINING_BYTES : TRAINING_BYTES)) + 1;
        BytesVector sample = new BytesVector(DataType.BINARY);
        for (int row = 0; row < values.size(); row += stride) {
            if (values.lengths()[row] > 0) {
                sample.appendBytes(
                        values.data(), values.starts()[row], Math.min(values.lengths()[row], TRAINING_BYTES_PER_VALUE));
            }
        }
        return sample;
    }

    /** Returns a dictionary trained on page-sized pieces of the sample, or null if zstd finds it too small. */
    private static byte @Nullable [] trainZstd(BytesVector sample) {
        int bytes = (int) sample.totalLength(0, sample.size());
        int piece = 1024;
        byte[][] pieces = new byte[bytes / piece][];
        Arrays.setAll(pieces, i -> Arrays.copyOfRange(sample.data(), i * piece, (i + 1) * piece));
        byte[] dictionary = new byte[Math.min(ZSTD_DICTIONARY_BYTES, bytes / 16)];
        long size = Zstd.trainFromBuffer(pieces, dictionary);
        return Zstd.isError(size) ? null : Arrays.copyOf(dictionary, (int) size);
    }
}
