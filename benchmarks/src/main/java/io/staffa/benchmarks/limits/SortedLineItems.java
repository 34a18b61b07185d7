package io.staffa.benchmarks.limits;

import io.staffa.benchmarks.contender.staffa.StaffaContender;
import io.staffa.benchmarks.data.Column;
import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;

/** Lineitem in an order far from the generator's. The same rows must come back, in strictly rising order. */
record SortedLineItems(double scale) implements FileCase {
    private static final List<Column> KEY = List.of(Column.SHIP_DATE, Column.ORDER_KEY, Column.LINE_NUMBER);

    @Override
    public String key() {
        return "sort";
    }

    @Override
    public String description() {
        return "Sort lineitem of scale " + scale + " by ship date";
    }

    @Override
    public void write(Path file) throws IOException {
        WriterOptions options = WriterOptions.defaults().sortBy(String.join(",", Column.names(KEY)));
        LongAdder digest = new LongAdder();
        try (StaffaWriter writer = StaffaWriter.create(file, StaffaContender.schema(), options)) {
            LineItemParts.forEach(
                    scale,
                    part -> StaffaContender.forEachBatch(part, batch -> {
                        digest.add(digest(batch));
                        writer.write(batch);
                    }));
            Files.writeString(digestFile(file), digest.toString());
            writer.commit();
        }
    }

    @Override
    public void check(StaffaReader reader, Path file) throws IOException {
        long digest = 0;
        long[] previous = new long[KEY.size()];
        long[] key = new long[KEY.size()];
        try (Result result = reader.scan().execute()) {
            for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                digest += digest(batch);
                for (int row = 0; row < batch.rowCount(); row++) {
                    for (int i = 0; i < key.length; i++) {
                        key[i] = batch.longs(KEY.get(i).position()).longAt(row);
                    }
                    LimitCase.require(Arrays.compare(previous, key) < 0, "the order of the rows");
                    System.arraycopy(key, 0, previous, 0, key.length);
                }
            }
        }
        LimitCase.require(digest == Long.parseLong(Files.readString(digestFile(file))), "the rows");
    }

    private static Path digestFile(Path file) {
        return file.resolveSibling(file.getFileName() + ".answers");
    }

    /** Mixes each row's checksum, so that the total changes if values move between rows, but not if rows move. */
    private static long digest(Batch rows) {
        long digest = 0;
        for (int row = 0; row < rows.rowCount(); row++) {
            long checksum = 0;
            for (Column column : Column.ALL) {
                checksum += rows.column(column.position()) instanceof BytesVector text
                        ? column.checksum(text.data(), text.starts()[row], text.lengths()[row])
                        : column.checksum(rows.longs(column.position()).longAt(row));
            }
            digest += LimitCase.mix(checksum);
        }
        return digest;
    }
}
