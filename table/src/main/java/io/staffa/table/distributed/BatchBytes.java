package io.staffa.table.distributed;

import io.staffa.format.Batch;
import io.staffa.format.internal.local.MemoryFile;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;

/** Rows as the bytes of a Staffa file, to send between processes. */
final class BatchBytes {
    private static final String NAME = "rows in transit";

    private BatchBytes() {}

    static byte[] encode(Batch rows, WriterOptions options) {
        MemoryFile file = new MemoryFile(NAME, new byte[0]);
        try (StaffaWriter writer = StaffaWriter.create(file, NAME, rows.schema(), options.threads(1))) {
            writer.write(rows);
            writer.commit();
        }
        return file.bytes();
    }

    static byte[] encode(Batch rows) {
        return encode(rows, WriterOptions.defaults());
    }

    static Batch decode(byte[] bytes) {
        try (StaffaReader reader = StaffaReader.open(new MemoryFile(NAME, bytes), NAME);
                Result rows = reader.scan().execute()) {
            return rows.toBatch();
        }
    }
}
