package io.staffa.tools.internal.importing.parquet;

import io.airlift.compress.lz4.Lz4HadoopStreams;
import io.staffa.format.StaffaException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.compression.CompressionCodecFactory;
import org.apache.parquet.conf.ParquetConfiguration;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.hadoop.util.HadoopCodecs;

/** Parquet's own codecs, and the LZ4 that Spark and Hive write, whose library the Hadoop client leaves out. */
final class Codecs implements CompressionCodecFactory {
    private final CompressionCodecFactory standard;

    Codecs(ParquetConfiguration configuration) {
        standard = HadoopCodecs.newFactory(configuration, 0);
    }

    static void requireReadable(CompressionCodecName codec) {
        if (codec == CompressionCodecName.BROTLI || codec == CompressionCodecName.LZO) {
            throw new StaffaException(
                    codec + " compression cannot be read. Save the file with snappy, gzip, zstd or lz4");
        }
    }

    @Override
    public BytesInputDecompressor getDecompressor(CompressionCodecName codec) {
        return codec == CompressionCodecName.LZ4 ? new HadoopLz4() : standard.getDecompressor(codec);
    }

    @Override
    public BytesInputCompressor getCompressor(CompressionCodecName codec) {
        return standard.getCompressor(codec);
    }

    @Override
    public void release() {
        standard.release();
    }

    private static final class HadoopLz4 implements BytesInputDecompressor {
        @Override
        public BytesInput decompress(BytesInput compressed, int size) throws IOException {
            // Parquet's own stream throws at its end, where this decompressor expects -1.
            InputStream framed =
                    new ByteArrayInputStream(compressed.toInputStream().readAllBytes());
            try (InputStream in = new Lz4HadoopStreams().createInputStream(framed)) {
                byte[] page = in.readNBytes(size);
                if (page.length != size) {
                    throw new IOException("an LZ4 page is shorter than its header says");
                }
                return BytesInput.from(page);
            }
        }

        @Override
        public void decompress(ByteBuffer input, int compressedSize, ByteBuffer output, int size) throws IOException {
            BytesInput compressed = BytesInput.from(input.slice(input.position(), compressedSize));
            output.put(decompress(compressed, size).toInputStream().readAllBytes());
            input.position(input.position() + compressedSize);
        }

        @Override
        public void release() {}
    }
}
