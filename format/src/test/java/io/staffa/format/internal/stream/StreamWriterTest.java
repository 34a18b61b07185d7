package io.staffa.format.internal.stream;

import static org.assertj.core.api.Assertions.assertThat;

import io.staffa.format.BytesVector;
import io.staffa.format.DataType;
import io.staffa.format.internal.bytes.ByteWriter;
import org.junit.jupiter.api.Test;

class StreamWriterTest {
    @Test
    void aLargeChunksBufferHasLittleSpareRoomEvenWhenItGrows() {
        BytesVector values = new BytesVector(DataType.BINARY);
        for (int row = 0; row < 9000; row++) {
            values.appendBytes(new byte[2000], 0, 2000);
        }
        ByteWriter chunk = new ByteWriter();
        StreamWriter.write(values, Recipe.PLAIN, chunk);
        assertThat(chunk.array().length).isBetween(18_000_000, 19_000_000);
        chunk.allocate(1_000_000);
        assertThat(chunk.array().length).isLessThan(28_000_000);
    }
}
