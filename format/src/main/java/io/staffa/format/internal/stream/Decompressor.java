package io.staffa.format.internal.stream;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import com.github.luben.zstd.ZstdException;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.MalformedException;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A zstd context. Not thread-safe. */
final class Decompressor implements AutoCloseable {
    /** Frees the native context of a query that was abandoned without closing. */
    private static final Cleaner CLEANER = Cleaner.create();

    private final ZstdDecompressCtx context = new ZstdDecompressCtx();
    private final Cleaner.Cleanable cleanable = CLEANER.register(this, context::close);
    private final byte @Nullable [] dictionary;

    Decompressor(byte @Nullable [] dictionary) {
        this.dictionary = dictionary;
        if (dictionary != null) {
            try {
                context.loadDict(dictionary);
            } catch (ZstdException e) {
                close();
                throw new MalformedException("the zstd dictionary does not load: " + e.getMessage());
            }
        }
    }

    boolean uses(byte @Nullable [] other) {
        return Arrays.equals(dictionary, other);
    }

    /** Returns false if the frame holds more than {@code room} bytes, and that is less than the size it claims. */
    boolean decompress(ByteReader frame, byte[] out, int room, int size) {
        try {
            int actual = context.decompressByteArray(out, 0, room, frame.array(), frame.position(), frame.remaining());
            MalformedException.check(actual == size, "a page decompresses to the wrong length");
            return true;
        } catch (ZstdException e) {
            if (room < size && e.getErrorCode() == Zstd.errDstSizeTooSmall()) {
                return false;
            }
            throw new MalformedException("a page does not decompress: " + e.getMessage());
        } finally {
            Reference.reachabilityFence(this);
        }
    }

    @Override
    public void close() {
        cleanable.clean();
    }
}
