package io.staffa.writer.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.value.StoredValues;
import io.staffa.format.internal.value.WideDecimals;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;

/** Refuses a batch that a vector's raw methods have filled with what its types cannot hold. */
final class BatchChecks {
    private static final int MAX_VALUE_BYTES = 64 << 20;
    private static final long HIGH_BITS = 0x8080808080808080L;

    private BatchChecks() {}

    static void check(Batch batch, Schema schema) {
        boolean matching = batch.schema().size() == schema.size();
        for (int i = 0; matching && i < schema.size(); i++) {
            Field given = batch.schema().field(i);
            matching = given.name().equalsIgnoreCase(schema.field(i).name())
                    && given.type().equals(schema.field(i).type());
        }
        if (!matching) {
            throw new StaffaException(
                    "The batch has the columns (" + batch.schema() + "), but the file has (" + schema + ")");
        }
        for (int i = 0; i < schema.size(); i++) {
            check(batch.column(i), schema.field(i), batch.rowCount());
        }
        checkLengths(batch, 0, batch.rowCount());
    }

    static void checkLengths(Batch batch, int from, int count) {
        for (int i = 0; i < batch.schema().size(); i++) {
            if (batch.column(i) instanceof BytesVector text && text.data().length > MAX_VALUE_BYTES) {
                for (int row = from; row < from + count; row++) {
                    if (text.lengths()[row] > MAX_VALUE_BYTES) {
                        throw refusal(
                                batch.schema().field(i),
                                "a value of " + text.lengths()[row] + " bytes is over the limit of 64 MiB");
                    }
                }
            }
        }
    }

    private static void check(ColumnVector values, Field field, int rows) {
        if (values.size() != rows) {
            throw refusal(field, "it has " + values.size() + " rows, and the batch's first column has " + rows);
        }
        for (int row = 0; values.mayHaveNulls() && row < rows; row++) {
            if (values.isNull(row) && !field.nullable()) {
                throw refusal(field, "NULL is not allowed, as it is NOT NULL");
            }
        }
        if (values instanceof LongVector longs) {
            checkRange(longs, field);
        } else {
            checkBytes((BytesVector) values, field);
        }
    }

    private static void checkRange(LongVector vector, Field field) {
        long min = StoredValues.min(field.type());
        long max = StoredValues.max(field.type());
        long[] values = vector.values();
        for (int row = 0, rows = max == Long.MAX_VALUE ? 0 : vector.size(); row < rows; row++) {
            if (values[row] < min || values[row] > max) {
                throw refusal(field, "the stored value " + values[row] + " does not fit " + field.type());
            }
        }
    }

    private static void checkBytes(BytesVector vector, Field field) {
        byte[] data = vector.data();
        int first = data.length;
        int end = 0;
        long total = 0;
        for (int row = 0; row < vector.size(); row++) {
            int start = vector.starts()[row];
            int length = vector.lengths()[row];
            if ((start | length | (data.length - start - length)) < 0) {
                throw refusal(field, "row " + row + " lies outside the vector's bytes");
            }
            first = Math.min(first, start);
            end = Math.max(end, start + length);
            total += length;
        }
        TypeKind kind = field.type().kind();
        if (kind == TypeKind.BINARY
                || (kind == TypeKind.STRING && end - first <= 2 * total && isAscii(data, first, end))) {
            return;
        }
        BigInteger limit = BigInteger.TEN.pow(field.type().precision());
        for (int row = 0; row < vector.size(); row++) {
            int start = vector.starts()[row];
            int length = vector.lengths()[row];
            if (kind == TypeKind.STRING) {
                checkUtf8(data, start, length, field);
            } else if (!vector.isNull(row)
                    && (length != WideDecimals.BYTES
                            || WideDecimals.decode(data, start).abs().compareTo(limit) >= 0)) {
                throw refusal(
                        field, "the bytes " + StoredValues.show(vector.bytesAt(row)) + " do not fit " + field.type());
            }
        }
    }

    private static void checkUtf8(byte[] data, int start, int length, Field field) {
        try {
            if (!isAscii(data, start, start + length)) {
                UTF_8.newDecoder().decode(ByteBuffer.wrap(data, start, length));
            }
        } catch (CharacterCodingException e) {
            throw refusal(
                    field,
                    "the bytes " + StoredValues.show(Arrays.copyOfRange(data, start, start + length))
                            + " are not UTF-8. Use BINARY for them");
        }
    }

    private static boolean isAscii(byte[] data, int from, int to) {
        long bits = 0;
        int at = from;
        for (; at <= to - Long.BYTES; at += Long.BYTES) {
            bits |= Bytes.longAt(data, at);
        }
        return ((bits | (at < to ? Bytes.wordAt(data, at, to - at) : 0)) & HIGH_BITS) == 0;
    }

    private static StaffaException refusal(Field field, String why) {
        return new StaffaException("Column \"" + field.name() + "\": " + why);
    }
}
