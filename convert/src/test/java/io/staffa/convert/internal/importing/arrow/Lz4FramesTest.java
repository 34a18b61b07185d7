package io.staffa.convert.internal.importing.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.testdata.Dice;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.BlockSize;
import org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorOutputStream.Parameters;
import org.junit.jupiter.api.Test;

class Lz4FramesTest {
    @Test
    void linkedBlocksAreDecodedAndChecked() throws IOException {
        byte[] content = new Dice(1).bytes(70_000);
        System.arraycopy(content, 60_000, content, 66_000, 2000);
        Arrays.fill(content, 68_000, 68_700, (byte) 7);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out =
                new FramedLZ4CompressorOutputStream(bytes, new Parameters(BlockSize.K64, true, true, true))) {
            out.write(content);
        }
        byte[] frame = bytes.toByteArray();
        assertThat(Lz4Frames.decode(frame, content.length)).isEqualTo(content);
        frame[1000] ^= 1;
        assertThatThrownBy(() -> Lz4Frames.decode(frame, content.length)).hasMessageContaining("broken");
    }
}
