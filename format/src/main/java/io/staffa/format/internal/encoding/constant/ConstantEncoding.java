package io.staffa.format.internal.encoding.constant;

import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.encoding.LongEncoder;
import io.staffa.format.internal.encoding.LongEncoding;
import io.staffa.format.internal.encoding.Longs;
import io.staffa.format.internal.encoding.Proposal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Layout: {@code signed value}. */
public final class ConstantEncoding implements LongEncoding {
    @Override
    public String name() {
        return "constant";
    }

    @Override
    public @Nullable Proposal propose(Longs values, LongEncoder encoder) {
        long value = values.min();
        return value != values.max()
                ? null
                : new Proposal(ByteWriter.signedSize(value), 0, out -> out.writeSigned(value));
    }

    @Override
    public void decode(ByteReader in, int count, long[] out, LongDecoder decoder) {
        Arrays.fill(out, 0, count, in.readSigned());
    }

    @Override
    public void gather(ByteReader in, int count, int[] rows, int picks, long[] out, LongDecoder decoder) {
        decode(in, picks, out, decoder);
    }
}
