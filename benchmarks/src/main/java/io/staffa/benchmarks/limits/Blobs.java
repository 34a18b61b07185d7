package io.staffa.benchmarks.limits;

import io.staffa.format.Batch;
import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Values that do not compress, sorted by an id, with an index that lies after them all.
 *
 * @param arrivals the order in which the ids, which count from 0, are written
 */
record Blobs(String key, int valueBytes, Arrivals arrivals, int rows) implements FileCase {
    enum Arrivals {
        IN_ORDER,
        SHUFFLED
    }

    @Override
    public String description() {
        return rows + " values of " + valueBytes / 1024 + " KiB" + (arrivals == Arrivals.SHUFFLED ? ", sorted" : "");
    }

    @Override
    public void write(Path file) {
        Schema schema = Schema.parse("id INT, tag BIGINT, content BINARY");
        WriterOptions options = WriterOptions.defaults().sortBy("id").index("hash:tag");
        try (StaffaWriter writer = StaffaWriter.create(file, schema, options)) {
            IntStream.range(0, rows)
                    .boxed()
                    .sorted(Comparator.comparingLong(id -> arrivals == Arrivals.SHUFFLED ? LimitCase.mix(id) : id))
                    .forEachOrdered(id -> writer.writeRow(id, LimitCase.mix(id), content(id)));
            writer.commit();
        }
    }

    @Override
    public void check(StaffaReader reader, Path file) throws IOException {
        LimitCase.require(Files.size(file) > (long) rows * valueBytes, "the file's size");
        int next = 0;
        try (Result result = reader.scan().execute()) {
            for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
                checkRows(batch, next);
                next += batch.rowCount();
            }
        }
        LimitCase.require(next == rows, "the number of rows");
        for (int id : new int[] {0, rows / 2, rows - 1}) {
            checkRows(reader.lookup(id), id);
            checkRows(reader.fetch(id), id);
            try (Result result =
                    reader.scan().filter(Filter.equal("tag", LimitCase.mix(id))).execute()) {
                checkRows(result.toBatch(), id);
            }
        }
        reader.verify(checked -> {});
    }

    private void checkRows(Batch found, int first) {
        LimitCase.require(found.rowCount() > 0, "a row is missing");
        for (int row = 0; row < found.rowCount(); row++) {
            LimitCase.require(
                    found.longs(0).longAt(row) == first + row
                            && found.longs(1).longAt(row) == LimitCase.mix(first + row)
                            && Arrays.equals(found.bytes(2).bytesAt(row), content(first + row)),
                    "a row");
        }
    }

    private byte[] content(int id) {
        byte[] content = new byte[valueBytes];
        new SplittableRandom(id).nextBytes(content);
        return content;
    }
}
