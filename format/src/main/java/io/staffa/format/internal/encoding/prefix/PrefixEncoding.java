package io.staffa.format.internal.encoding.prefix;

import io.staffa.format.BytesVector;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.encoding.ByteStrings;
import io.staffa.format.internal.encoding.BytesEncoding;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.encoding.LongEncoder;
import io.staffa.format.internal.encoding.TextModel;

/** Layout: nested lengths shared with the value before, nested lengths of the rest, then the rests' bytes. */
public final class PrefixEncoding implements BytesEncoding {
    /** Tracing a value may pass all those before it, so for more than these, decoding every one is faster. */
    private static final int MOST_TRACED = 12;

    @Override
    public String name() {
        return "prefix";
    }

    @Override
    public void encode(ByteStrings values, TextModel model, LongEncoder counts, ByteWriter out) {
        byte[] data = values.data();
        long[] shared = new long[values.count()];
        long[] rests = new long[values.count()];
        for (int i = 0; i < shared.length; i++) {
            shared[i] = i == 0
                    ? 0
                    : Bytes.commonPrefix(
                            data, values.start(i - 1), values.length(i - 1), data, values.start(i), values.length(i));
            rests[i] = values.length(i) - shared[i];
        }
        LongEncoder.write(shared, 0, shared.length, out);
        counts.next(rests, 0, rests.length).writeTo(out);
        for (int i = 0; i < shared.length; i++) {
            out.writeBytes(data, values.start(i) + (int) shared[i], (int) rests[i]);
        }
    }

    @Override
    public void decode(ByteReader in, int count, TextModel model, BytesVector out, LongDecoder decoder) {
        long[] shared = decoder.decodeBorrowed(in, count);
        long[] rests = decoder.decodeBorrowed(in, count);
        int row = out.grow(count);
        int previous = 0;
        int previousLength = 0;
        for (int i = 0; i < count; i++) {
            MalformedException.check(shared[i] >= 0 && shared[i] <= previousLength, "a shared prefix is too long");
            int rest = in.take(rests[i]);
            int length = (int) (shared[i] + rests[i]);
            if (rests[i] > 0) {
                int start = out.allocate(length);
                System.arraycopy(out.data(), previous, out.data(), start, (int) shared[i]);
                System.arraycopy(in.array(), rest, out.data(), start + (int) shared[i], (int) rests[i]);
                previous = start;
            }
            previousLength = length;
            out.starts()[row + i] = previous;
            out.lengths()[row + i] = length;
        }
        decoder.giveBack(2);
    }

    /** Puts each value together from its end, out of the rests of the values before it that share less and less. */
    @Override
    public void gather(
            ByteReader in, int count, int[] rows, int picks, TextModel model, BytesVector out, LongDecoder decoder) {
        if (picks > MOST_TRACED) {
            BytesEncoding.super.gather(in, count, rows, picks, model, out, decoder);
            return;
        }
        long[] shared = decoder.decodeBorrowed(in, count);
        long[] rests = decoder.decodeBorrowed(in, count);
        int first = out.grow(picks);
        long length = 0;
        for (int pick = 0, next = 0; pick < picks; pick++) {
            for (; next <= rows[pick]; next++) {
                MalformedException.check(shared[next] >= 0 && shared[next] <= length, "a shared prefix is too long");
                in.take(rests[next]);
                length = shared[next] + rests[next];
            }
            int start = out.allocate((int) length);
            int rest = in.position();
            for (int row = rows[pick], missing = (int) length; missing > 0; row--) {
                rest -= (int) rests[row];
                if (shared[row] < missing) {
                    int from = (int) shared[row];
                    System.arraycopy(in.array(), rest, out.data(), start + from, missing - from);
                    missing = from;
                }
            }
            out.starts()[first + pick] = start;
            out.lengths()[first + pick] = (int) length;
        }
        decoder.giveBack(2);
    }
}
