package io.staffa.benchmarks.tables;

import io.staffa.benchmarks.data.Column;
import io.staffa.format.Batch;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.key.KeyBytes;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.stats.Extremes;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.storage.Storage;
import io.staffa.table.internal.log.FileEntry;
import io.staffa.table.internal.log.Log;
import io.staffa.table.internal.log.Manifest;
import io.staffa.table.internal.log.Transaction;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.UUID;

/**
 * A table that is only a log. Its entries repeat those of a real table, with names, fingerprints and order keys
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
        Log real = new Log(Storage.local(), realTable.toString());
        try (Manifest manifest = real.open(1);
                Transaction transaction = Transaction.onTableOrNothing(log())) {
            List<FileEntry> templates = manifest
                    .contents()
                    .entries(manifest.contents().positions())
                    .stream()
                    .map(stated -> FileEntry.describe(real, stated.name(), 0)
                            .withBlooms(String.valueOf(stated.bloomFile()), stated.bloomCuts()))
                    .toList();
            Random random = new Random(1);
            List<FileEntry> entries = new ArrayList<>();
            String writer = "";
            for (int file = 0; file < files; file++) {
                writer = file % FILES_PER_WRITER == 0
                        ? new UUID(random.nextLong(), random.nextLong())
                                .toString()
                                .replace("-", "")
                        : writer;
                entries.add(entry(templates.get(random.nextInt(templates.size())), writer, file, random));
            }
            transaction.commit("create", change -> {
                change.setLayout(manifest.layout()
                        .withColumns(manifest.layout().columns().newFrom(0)));
                change.add(change.layout(), entries);
            });
        }
    }

    private static FileEntry entry(FileEntry template, String writer, int file, Random random) {
        long least = keyIn(file) - random.nextLong(KEYS_PER_FILE / 2);
        long most = keyIn(file) + 1 + random.nextLong(KEYS_PER_FILE / 2);
        LongVector keys = new LongVector(DataType.BIGINT);
        keys.appendLongs(new long[] {least, most}, 0, 2);
        Statistics bounds = new Statistics(DataType.BIGINT);
        bounds.add(Extremes.of(keys, 0, 2), 0);
        ByteWriter encoded = new ByteWriter();
        bounds.writeTo(encoded);
        List<byte[]> statistics = new ArrayList<>(template.statistics());
        statistics.set(Column.ORDER_KEY.position(), encoded.toByteArray());
        return new FileEntry(
                writer + ending(file),
                Integer.toUnsignedLong(random.nextInt()),
                template.totals(),
                0,
                0,
                new KeyRange(keyBytes(least, 1), keyBytes(most, 1 + random.nextInt(MOST_LINES))),
                template.bloomFile(),
                template.bloomCuts(),
                template.deleted(),
                statistics);
    }

    private static byte[] keyBytes(long orderKey, int line) {
        Batch key = new Batch(KEY);
        key.appendRow(orderKey, line);
        return KeyBytes.of(key, 0, new RowOrder(new int[] {0, 1}, new boolean[2]));
    }
}
