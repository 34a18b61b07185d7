package io.staffa.benchmarks.contender.parquet;

import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdDecompressCtx;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.ByteBufferReleaser;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;

/** zstd level 3 with reused contexts; parquet-java's own codec opens a new stream for each page. */
final class ParquetZstd implements CompressionCodecFactory {
    private static final ZstdCompressCtx COMPRESS = new ZstdCompressCtx().setLevel(3);
    private static final ThreadLocal<ZstdDecompressCtx> DECOMPRESS = ThreadLocal.withInitial(ZstdDecompressCtx::new);

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        return new BytesInputCompressor() {
            @Override
            @SuppressWarnings("deprecation")
            public BytesInput compress(BytesInput bytes) throws IOException {
                return BytesInput.from(COMPRESS.compress(bytes.toByteArray()));
            }

            @Override
            public CompressionCodecName getCodecName() {
                return CompressionCodecName.ZSTD;
            }

            @Override
            public void release() {}
        };
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return new BytesInputDecompressor() {
            @Override
            public BytesInput decompress(BytesInput bytes, int size) {
                try (ByteBufferReleaser releaser = new ByteBufferReleaser(HeapByteBufferAllocator.getInstance())) {
                    ByteBuffer in = bytes.toByteBuffer(releaser);
                    byte[] out = new byte[size];
                    DECOMPRESS
                            .get()
                            .decompressByteArray(
                                    out, 0, size, in.array(), in.arrayOffset() + in.position(), in.remaining());
                    return BytesInput.from(out);
                }
            }

            @Override
            public void decompress(ByteBuffer in, int compressedSize, ByteBuffer out, int size) {
                throw new UnsupportedOperationException("off-heap buffers are not used here");
            }

            @Override
            public void release() {}
        };
    }

    @Override
    public void release() {}
}
