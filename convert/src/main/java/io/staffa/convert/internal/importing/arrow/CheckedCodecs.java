package io.staffa.convert.internal.importing.arrow;

import com.github.luben.zstd.Zstd;
import io.staffa.format.StaffaException;
import java.util.Objects;
import org.apache.arrow.memory.ArrowBuf;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.compression.AbstractCompressionCodec;
import org.apache.arrow.vector.compression.CompressionCodec;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;

/** Undoes LZ4 and zstd. A buffer's stated size is checked, so that a damaged one never becomes a huge allocation. */
final class CheckedCodecs implements CompressionCodec.Factory {
    /** The most that a byte of each codec's output can stand for. */
    private static final long LZ4_RATIO = 255;

    private static final long ZSTD_RATIO = 1 << 15;

    @Override
    public CompressionCodec createCodec(CodecType type, int level) {
        return createCodec(type);
    }

    @Override
    public CompressionCodec createCodec(CodecType type) {
        return new AbstractCompressionCodec() {
            @Override
            protected ArrowBuf doDecompress(BufferAllocator allocator, ArrowBuf compressed) {
                long size = readUncompressedLength(compressed);
                Objects.checkIndex(size, (type == CodecType.ZSTD ? ZSTD_RATIO : LZ4_RATIO) * compressed.writerIndex());
                if (size > Integer.MAX_VALUE) {
                    throw new StaffaException(
                            "A compressed Arrow buffer holds over 2 GiB. Save the file in smaller batches");
                }
                byte[] frames = new byte[Math.toIntExact(compressed.writerIndex() - Long.BYTES)];
                compressed.getBytes(Long.BYTES, frames);
                byte[] content = type == CodecType.ZSTD
                        ? Zstd.decompress(frames, (int) size)
                        : Lz4Frames.decode(frames, (int) size);
                if (allocator.getLimit() < Long.MAX_VALUE) {
                    allocator.setLimit(allocator.getLimit() + IpcFile.MEMORY_FACTOR * size);
                }
                ArrowBuf plain = allocator.buffer(content.length);
                plain.writeBytes(content);
                return plain;
            }

            @Override
            protected ArrowBuf doCompress(BufferAllocator allocator, ArrowBuf plain) {
                throw new UnsupportedOperationException("This codec only reads");
            }

            @Override
            public CodecType getCodecType() {
                return type;
            }
        };
    }
}
