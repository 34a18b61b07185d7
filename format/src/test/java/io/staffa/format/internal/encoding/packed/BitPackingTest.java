package io.staffa.format.internal.encoding.packed;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.internal.bytes.ByteWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.BitSet;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class BitPackingTest {
    @Test
    void everyWidthUnpacksAsABitByBitReadDoes() {
        SplittableRandom random = new SplittableRandom(3);
        for (int width = 0; width <= Long.SIZE; width++) {
            long mask = BitPacking.maskOf(width);
            long[] values = random.longs(101).map(value -> value & mask).toArray();
            ByteWriter out = new ByteWriter();
            out.writeByte(0xFF);
            BitPacking.pack(values, 0, values.length, 0, width, out);

            BitSet bits = BitSet.valueOf(out.toByteArray());
            for (int i = 0; i < values.length; i++) {
                assertThat(bits.get(8 + i * width, 8 + (i + 1) * width))
                        .isEqualTo(BitSet.valueOf(new long[] {values[i]}));
            }
            long[] longs = new long[values.length];
            BitPacking.unpack(out.array(), 1, values.length, width, -5, longs);
            assertThat(longs)
                    .isEqualTo(Arrays.stream(values).map(value -> value - 5).toArray());
            if (width < Integer.SIZE) {
                int[] ints = new int[values.length];
                BitPacking.unpack(out.array(), 1, values.length, width, ints);
                assertThat(Arrays.stream(ints).asLongStream().toArray()).isEqualTo(values);
            }
        }
    }

    @Test
    void theKernelsAreWhatTheirGeneratorWrites() throws IOException {
        for (KernelGenerator.Target target : KernelGenerator.TARGETS) {
            assertThat(Files.readString(target.path())).isEqualToIgnoringWhitespace(KernelGenerator.source(target));
        }
    }
}
