package io.staffa.benchmarks.tables;

import io.staffa.benchmarks.data.Column;
import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Schema;
import io.staffa.format.StructVector;
import io.staffa.format.internal.key.KeyBytes;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.table.internal.log.Log;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;

/**
 * A table that is only a manifest. Its entries repeat those of a real table, with names, fingerprints and order keys
 * of their own.
 */
record GeneratedTable(Path folder, int files) {
    /** File {@code n} holds the order keys from {@code n} times this. */
    private static final long KEYS_PER_FILE = 1_000_003;

    private static final int FILES_PER_WRITER = 100;
    private static final int MOST_LINES = 7;
    private static final Schema KEY = Schema.parse("l_orderkey BIGINT NOT NULL, l_linenumber INT NOT NULL");

    /** Returns an order key that only one file's bounds allow. */
    static long keyIn(int file) {
        return file * KEYS_PER_FILE + KEYS_PER_FILE / 2;
    }

    /** Returns how the name of a file ends. */
    static String ending(int file) {
        return "-" + file + ".staffa";
    }

    Log log() {
        return new Log(Storage.local(), folder.toString());
    }

    void writeLike(Path realTable) {
        try (StaffaReader real =
                        StaffaReader.open(Path.of(new Log(Storage.local(), realTable.toString()).manifestFile(1)));
                Result all = real.scan().execute()) {
            Batch template = all.toBatch();
            WriterOptions options = WriterOptions.defaults();
            for (Map.Entry<String, String> entry : real.metadata().entrySet()) {
                options = options.metadata(entry.getKey(), entry.getValue());
            }
            Random random = new Random(1);
            try (StaffaWriter out =
                    StaffaWriter.create(log().storage(), log().manifestFile(1), real.schema(), options)) {
                for (int first = 0; first < files; first += FILES_PER_WRITER) {
                    out.write(entries(template, first, Math.min(files, first + FILES_PER_WRITER), random));
                }
                out.commit();
            }
        }
    }

    private static Batch entries(Batch template, int first, int end, Random random) {
        Batch entries = new Batch(template.schema());
        entries.appendRows(
                template, random.ints(end - first, 0, template.rowCount()).toArray(), 0, end - first);
        StructVector bounds = (StructVector) entries.column("bounds");
        List<ColumnVector> orderKey = ((StructVector) bounds.fields().get(Column.ORDER_KEY.position())).fields();
        List.of("name", "fingerprint", "first_key", "last_key")
                .forEach(name -> entries.column(name).clear());
        orderKey.subList(0, 2).forEach(ColumnVector::clear);
        String writer =
                new UUID(random.nextLong(), random.nextLong()).toString().replace("-", "");
        for (int file = first; file < end; file++) {
            long least = keyIn(file) - random.nextLong(KEYS_PER_FILE / 2);
            long most = keyIn(file) + 1 + random.nextLong(KEYS_PER_FILE / 2);
            entries.column("name").append(writer + ending(file));
            entries.column("fingerprint").append(random.nextLong());
            entries.column("first_key").append(keyBytes(least, 1));
            entries.column("last_key").append(keyBytes(most, 1 + random.nextInt(MOST_LINES)));
            orderKey.get(0).append(least);
            orderKey.get(1).append(most);
        }
        return entries;
    }

    private static byte[] keyBytes(long orderKey, int line) {
        Batch key = new Batch(KEY);
        key.appendRow(orderKey, line);
        return KeyBytes.of(key, 0, new RowOrder(new int[] {0, 1}, new boolean[2]));
    }
}
