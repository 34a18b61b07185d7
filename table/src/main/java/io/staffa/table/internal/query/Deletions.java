package io.staffa.table.internal.query;

import io.staffa.format.InvalidFileException;
import io.staffa.reader.internal.FileReader;
import io.staffa.reader.internal.scan.DeletedRows;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.roaringbitmap.RoaringBitmap;

/** A file's deleted rows, as bytes and as a reader takes them. */
public final class Deletions {
    private Deletions() {}

    /** Returns a reader without the file's deleted rows, and refuses a table's file that is read apart from it. */
    static FileReader hide(FileReader reader, StoredFile file) {
        if (file.deletedRows() == null) {
            reader.requireStandalone();
            return reader;
        }
        RoaringBitmap rows = of(file);
        return reader.asMember(
                rows.isEmpty()
                        ? DeletedRows.NONE
                        : row -> {
                            long next = row > Integer.MAX_VALUE ? -1 : rows.nextValue((int) row);
                            return next < 0 ? Long.MAX_VALUE : next;
                        });
    }

    public static RoaringBitmap of(StoredFile file) {
        RoaringBitmap rows = new RoaringBitmap();
        ByteBuffer bytes = file.deletedRows();
        try {
            if (bytes != null && bytes.hasRemaining()) {
                rows.deserialize(bytes);
            }
            if (!rows.validate()) {
                throw new IOException("it is out of order");
            }
            return rows;
        } catch (IOException | RuntimeException e) {
            throw new InvalidFileException(
                    InvalidFileException.Reason.DAMAGED,
                    file.location(),
                    "its table's list of its deleted rows does not decode",
                    e);
        }
    }

    public static long count(StoredFile file) {
        return of(file).getLongCardinality();
    }

    public static byte[] toBytes(RoaringBitmap rows) {
        rows.runOptimize();
        ByteBuffer bytes = ByteBuffer.allocate(rows.serializedSizeInBytes());
        rows.serialize(bytes);
        return bytes.array();
    }
}
