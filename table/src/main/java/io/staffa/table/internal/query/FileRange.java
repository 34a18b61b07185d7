package io.staffa.table.internal.query;

import io.staffa.format.Filter;
import io.staffa.format.StaffaException;
import io.staffa.reader.internal.FileReader;
import io.staffa.reader.internal.scan.BlockletSpan;
import java.util.List;

/**
 * The blocklets of one file that start within a range of bytes.
 *
 * @param fingerprint the file's when the range was planned
 */
public record FileRange(StoredFile file, long fingerprint, long fromByte, long toByte) {
    public static FileRange whole(StoredFile file, long fingerprint) {
        return new FileRange(file, fingerprint, 0, Long.MAX_VALUE);
    }

    /** Returns the range from the first of some blocklets to the last. */
    public static FileRange of(StoredFile file, long fingerprint, List<BlockletSpan> blocklets) {
        BlockletSpan last = blocklets.get(blocklets.size() - 1);
        return new FileRange(file, fingerprint, blocklets.get(0).offset(), last.offset() + last.bytes());
    }

    public boolean holds(BlockletSpan blocklet) {
        return blocklet.offset() >= fromByte && blocklet.offset() < toByte;
    }

    /** Returns this range's blocklets. */
    public List<BlockletSpan> blocklets(FileReader reader) {
        return reader.blocklets(Filter.all()).stream().filter(this::holds).toList();
    }

    /** Fails if the reader's file is not the one that was planned. */
    public void requireUnchanged(FileReader reader) {
        if (reader.fingerprint() != fingerprint) {
            throw new StaffaException(file.location() + " was replaced after the job was planned. Run the job again");
        }
    }
}
