package io.staffa.format.internal.encoding.delta;

import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.encoding.LongEncoder;
import io.staffa.format.internal.encoding.LongEncoding;
import io.staffa.format.internal.encoding.Longs;
import io.staffa.format.internal.encoding.Proposal;
import io.staffa.format.internal.encoding.packed.BitPacking;
import org.jspecify.annotations.Nullable;

/** Layout: {@code signed first, nested differences}, one for each later value. Arithmetic wraps. */
public final class DeltaEncoding implements LongEncoding {
    @Override
    public String name() {
        return "delta";
    }

    @Override
    public @Nullable Proposal propose(Longs values, LongEncoder encoder) {
        long[] steps = new long[values.count() - 1];
        long bits = 0;
        for (int i = 0; i < steps.length; i++) {
            steps[i] = values.at(i + 1) - values.at(i);
            bits += BitPacking.widthOf(ByteWriter.zigzag(steps[i]));
        }
        if (bits > (long) steps.length * (values.width() - 2)) {
            return null;
        }
        long first = values.at(0);
        Proposal nested = encoder.nested(steps, steps.length);
        return new Proposal(
                ByteWriter.signedSize(first) + nested.size(), nested.penalty() + values.count() / 16, out -> {
                    out.writeSigned(first);
                    nested.writeTo(out);
                });
    }

    @Override
    public void decode(ByteReader in, int count, long[] out, LongDecoder decoder) {
        long value = in.readSigned();
        MalformedException.check(count > 0, "a delta sequence is empty");
        decoder.decode(in, count - 1, out);
        for (int i = 0; i < count; i++) {
            long step = out[i];
            out[i] = value;
            value += step;
        }
    }
}
