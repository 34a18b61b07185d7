package io.staffa.benchmarks.run;

import io.staffa.benchmarks.workload.Session;
import io.staffa.benchmarks.workload.Workload;
import java.io.IOException;
import java.util.List;

/** Cycles through a workload's calls, and fails on the first wrong answer. */
final class CheckedCalls {
    private final Workload workload;
    private final List<Workload.Call> calls;
    private final long[] checksums;
    private int next;

    CheckedCalls(Workload workload, DataFolder folder) throws IOException {
        Answers answers = Answers.load(folder.answers(workload));
        this.workload = workload;
        this.calls = workload.calls(folder.scale(), answers.rowCount());
        this.checksums = answers.checksums();
    }

    void callNext(Session session) throws Exception {
        long checksum = calls.get(next).checksum(session);
        if (checksum != checksums[next]) {
            throw new IllegalStateException("Wrong answer to call " + next + " of " + workload.key()
                    + ": the checksum is " + checksum + ", and plain loops give " + checksums[next]);
        }
        next = (next + 1) % calls.size();
    }
}
