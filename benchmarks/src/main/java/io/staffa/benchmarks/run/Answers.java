package io.staffa.benchmarks.run;

import io.staffa.benchmarks.workload.Session;
import io.staffa.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The checksum that each of a workload's calls must return, on a table of {@code rowCount} rows. */
record Answers(long rowCount, long[] checksums) {
    static Answers compute(Workload workload, Session oracle, double scale, long rowCount) throws Exception {
        List<Workload.Call> calls = workload.calls(scale, rowCount);
        long[] checksums = new long[calls.size()];
        for (int i = 0; i < checksums.length; i++) {
            checksums[i] = calls.get(i).checksum(oracle);
        }
        return new Answers(rowCount, checksums);
    }

    static Answers load(Path file) throws IOException {
        LongBuffer longs = ByteBuffer.wrap(Files.readAllBytes(file)).asLongBuffer();
        long rowCount = longs.get();
        long[] checksums = new long[longs.remaining()];
        longs.get(checksums);
        return new Answers(rowCount, checksums);
    }

    void save(Path file) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * (1 + checksums.length));
        bytes.asLongBuffer().put(rowCount).put(checksums);
        Files.write(file, bytes.array());
    }
}
