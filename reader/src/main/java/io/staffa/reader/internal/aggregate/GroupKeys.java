package io.staffa.reader.internal.aggregate;

import static io.staffa.format.internal.Zones.ZONE_ROWS;
import static java.util.Objects.requireNonNull;

import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.value.FloatCodes;
import io.staffa.format.internal.value.StoredValues;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Numbers the distinct keys of a table of groups, from 0 in the order first seen, with no object for each. Text is
 * numbered column by column. Those ids and the other columns' longs are packed into words, and the words numbered.
 */
final class GroupKeys {
    private final List<DataType> types;
    private final @Nullable TextIds[] texts;
    private final int[] wordOf;
    private final int[] shiftOf;

    /** After the values' words come the bits of NULL numbers, once there has been one. */
    private final int valueWords;

    /** Null where there is no key, or one column of text, whose ids are the groups. */
    private final @Nullable TupleIds tuples;

    GroupKeys(List<DataType> types) {
        this.types = types;
        this.texts = new TextIds[types.size()];
        this.wordOf = new int[types.size()];
        this.shiftOf = new int[types.size()];
        int words = 0;
        int halfFullWord = -1;
        for (int column = 0; column < texts.length; column++) {
            texts[column] = types.get(column).isLongBacked() ? null : new TextIds();
            if (isHalfWord(column) && halfFullWord >= 0) {
                wordOf[column] = halfFullWord;
                shiftOf[column] = Integer.SIZE;
                halfFullWord = -1;
            } else {
                halfFullWord = isHalfWord(column) ? words : halfFullWord;
                wordOf[column] = words++;
            }
        }
        this.valueWords = words;
        this.tuples = texts.length == 0 || (texts.length == 1 && texts[0] != null) ? null : new TupleIds(words);
    }

    private boolean isHalfWord(int column) {
        DataType type = types.get(column);
        return !type.isLongBacked() || StoredValues.max(type) <= Integer.MAX_VALUE;
    }

    int size() {
        return tuples != null
                ? tuples.size()
                : texts.length == 0 ? 1 : requireNonNull(texts[0]).size();
    }

    boolean isText(int column) {
        return texts[column] != null;
    }

    boolean hasNullNumbers() {
        return tuples != null && tuples.width() > valueWords;
    }

    void allowNullNumbers() {
        if (tuples != null) {
            tuples.widenTo(valueWords + 1 + (texts.length - 1) / Long.SIZE);
        }
    }

    boolean isNull(int column, int group) {
        TextIds text = texts[column];
        if (text != null) {
            return text.isNull(textIdOf(column, group));
        }
        return hasNullNumbers()
                && (requireNonNull(tuples).words(valueWords + column / Long.SIZE)[group] >>> column & 1) != 0;
    }

    /** Returns one column of the keys of some groups. */
    ColumnVector values(int column, int[] groups, int count) {
        ColumnVector out = ColumnVector.of(types.get(column));
        TextIds text = texts[column];
        if (text != null) {
            int[] ids = new int[count];
            Arrays.setAll(ids, i -> textIdOf(column, groups[i]));
            text.appendValues(ids, count, (BytesVector) out);
            return out;
        }
        out.grow(count);
        long[] values = ((LongVector) out).values();
        long[] words = requireNonNull(tuples).words(wordOf[column]);
        int up = isHalfWord(column) ? Integer.SIZE - shiftOf[column] : 0;
        int down = isHalfWord(column) ? Integer.SIZE : 0;
        for (int i = 0; i < count; i++) {
            values[i] = words[groups[i]] << up >> down;
        }
        for (int i = 0; hasNullNumbers() && i < count; i++) {
            if (isNull(column, groups[i])) {
                out.setNull(i);
            }
        }
        return out;
    }

    private int textIdOf(int column, int group) {
        return tuples == null ? group : (int) (tuples.words(wordOf[column])[group] >>> shiftOf[column]);
    }

    /** Returns about how many bytes of text a key has. */
    long textBytesPerKey() {
        return Arrays.stream(texts)
                .mapToLong(text -> text == null ? 0 : text.textBytes() / Math.max(1, text.size()))
                .sum();
    }

    long sizeInBytes() {
        long bytes = tuples == null ? 0 : tuples.sizeInBytes();
        for (TextIds text : texts) {
            bytes += text == null ? 0 : text.sizeInBytes();
        }
        return bytes;
    }

    /**
     * Finds the groups of up to a zone of keys, given column by column. One that adds no keys gives -1 for those that are
     * new, and several such may work at once, if {@link #allowNullNumbers} has been called for any NULL numbers to come.
     */
    final class Finder {
        private final boolean adds;
        private long[][] words = {};
        private long[] hashes = {};
        private int[] textIds = {};
        private int count;

        Finder(boolean adds) {
            this.adds = adds;
        }

        /** Writes the group of each of some rows of the columns. */
        void find(List<ColumnVector> columns, int[] rows, int rowCount, int[] groups) {
            start(rowCount);
            for (int column = 0; column < texts.length; column++) {
                put(column, columns.get(column), rows);
            }
            finish(groups);
        }

        void start(int keyCount) {
            count = keyCount;
            if (hashes.length < count) {
                int room = Math.max(count, Math.min(ZONE_ROWS, 4 * count));
                hashes = new long[room];
                textIds = new int[room];
                words = new long[tuples == null ? 0 : valueWords + 1 + (texts.length - 1) / Long.SIZE][room];
            }
            for (int word = valueWords; hasNullNumbers() && word < words.length; word++) {
                Arrays.fill(words[word], 0, count, 0);
            }
        }

        /** Takes the next column's values at some rows. */
        void put(int column, ColumnVector values, int[] rows) {
            if (isText(column)) {
                findText(column, (BytesVector) values, rows, count, textIds);
                putTextIds(column, textIds);
                return;
            }
            long[] longs = ((LongVector) values).values();
            TypeKind kind = types.get(column).kind();
            long[] out = words[wordOf[column]];
            long mask = isHalfWord(column) ? -1L >>> Integer.SIZE : -1;
            int shift = shiftOf[column];
            long kept = shift == 0 ? 0 : -1;
            if (kind.isFloating()) {
                for (int i = 0; i < count; i++) {
                    out[i] = (out[i] & kept) | (FloatCodes.canonical(kind, longs[rows[i]]) & mask) << shift;
                }
            } else {
                for (int i = 0; i < count; i++) {
                    out[i] = (out[i] & kept) | (longs[rows[i]] & mask) << shift;
                }
            }
            for (int i = 0; values.mayHaveNulls() && i < count; i++) {
                if (values.isNull(rows[i])) {
                    if (!hasNullNumbers()) {
                        allowNullNumbers();
                    }
                    words[valueWords + column / Long.SIZE][i] |= 1L << column;
                }
            }
        }

        /** Writes the ids that a column of text has for some rows. */
        void findText(int column, BytesVector values, int[] rows, int rowCount, int[] ids) {
            requireNonNull(texts[column]).find(values, rows, rowCount, hashes, ids, adds);
        }

        /** Takes the next column, as what {@link #findText} gave. */
        void putTextIds(int column, int[] ids) {
            if (tuples == null) {
                System.arraycopy(ids, 0, textIds, 0, count);
                return;
            }
            long[] out = words[wordOf[column]];
            int shift = shiftOf[column];
            long kept = shift == 0 ? 0 : -1;
            for (int i = 0; i < count; i++) {
                out[i] = (out[i] & kept) | Integer.toUnsignedLong(ids[i]) << shift;
            }
        }

        void finish(int[] groups) {
            if (tuples != null) {
                tuples.find(words, count, hashes, groups, adds);
            } else {
                System.arraycopy(textIds, 0, groups, 0, count);
            }
        }
    }
}
