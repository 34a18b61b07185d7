package io.staffa.benchmarks.limits;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.staffa.benchmarks.contender.staffa.StaffaContender;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.workload.ArraySession;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/** Lineitem of one scale in key order, and beside it the answers that plain loops give. */
record GrowthFile(Path folder, double scale) {
    /** So many that no cache of the processor holds their pages, at either scale. */
    private static final int PROBES = 100_000;

    private static final int ORDERS_PER_SCALE = 1_500_000;

    /** The first line of a random order. */
    record Probe(long orderKey, long row, long checksum) {}

    static final class Answers {
        public long rows;
        public long fourColumns;
        public long manyFilters;
        public long q6;
        public List<Probe> probes = new ArrayList<>();
    }

    Path path() {
        return folder.resolve("growth-" + scale + ".staffa");
    }

    Answers answers() throws IOException {
        return new ObjectMapper().readValue(answersFile().toFile(), Answers.class);
    }

    /** Writes both files anew, and returns the nanoseconds that were spent in the writer. */
    long write() throws IOException {
        Files.deleteIfExists(path());
        WriterOptions options =
                WriterOptions.defaults().sortBy("l_orderkey, l_linenumber").threads(1);
        Answers answers = new Answers();
        Random random = new Random(1);
        long[] nanos = {0};
        try (StaffaWriter writer = StaffaWriter.create(path(), StaffaContender.schema(), options)) {
            LineItemParts.forEach(scale, part -> {
                add(part, random, answers);
                long start = System.nanoTime();
                StaffaContender.forEachBatch(part, writer::write);
                nanos[0] += System.nanoTime() - start;
            });
            Collections.shuffle(answers.probes, random);
            new ObjectMapper().writeValue(answersFile().toFile(), answers);
            long start = System.nanoTime();
            writer.commit();
            return nanos[0] + System.nanoTime() - start;
        }
    }

    private void add(LineItems part, Random random, Answers answers) {
        try (ArraySession loops = new ArraySession(part)) {
            answers.fourColumns += loops.sumFourColumns();
            answers.manyFilters += loops.manyFilters();
            answers.q6 += loops.q6();
            for (int row = 0; row < part.rowCount(); row++) {
                if (part.numbers(Column.LINE_NUMBER)[row] == 1
                        && random.nextDouble() < PROBES / (scale * ORDERS_PER_SCALE)) {
                    answers.probes.add(new Probe(
                            part.numbers(Column.ORDER_KEY)[row], answers.rows + row, loops.fetch(new long[] {row})));
                }
            }
        }
        answers.rows += part.rowCount();
    }

    private Path answersFile() {
        return folder.resolve("growth-" + scale + ".answers");
    }
}
