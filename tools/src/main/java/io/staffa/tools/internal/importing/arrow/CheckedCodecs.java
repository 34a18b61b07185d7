package io.staffa.tools.internal.importing.arrow;

import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.compression.CompressionCodec;
import org.apache.arrow.vector.compression.CompressionUtil;

/** Arrow's LZ4 and zstd, with a buffer's stated size checked, so that a damaged one never becomes an allocation. */
final class CheckedCodecs implements CompressionCodec.Factory {
    /** The most that a byte of each codec's output can stand for. */
    private static final long LZ4_RATIO = 255;

    private static final long ZSTD_RATIO = 1 << 15;

    @Override
    public CompressionCodec createCodec(CompressionUtil.CodecType type, int level) {
        return createCodec(type);
    }

    @Override
    public CompressionCodec createCodec(CompressionUtil.CodecType type) {
        CompressionCodec codec = CommonsCompressionFactory.INSTANCE.createCodec(type);
        long ratio = type == CompressionUtil.CodecType.ZSTD ? ZSTD_RATIO : LZ4_RATIO;
        return new CompressionCodec() {
            @Override
            public ArrowBuf decompress(BufferAllocator allocator, ArrowBuf compressed) {
                if (compressed.getLong(0) > ratio * compressed.writerIndex()) {
                    throw new IllegalArgumentException("a buffer states a size that it cannot have");
                }
                return codec.decompress(allocator, compressed);
            }

            @Override
            public ArrowBuf compress(BufferAllocator allocator, ArrowBuf plain) {
                return codec.compress(allocator, plain);
            }

            @Override
            public CompressionUtil.CodecType getCodecType() {
                return type;
            }
        };
    }
}
