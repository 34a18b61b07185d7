package io.staffa.benchmarks.hadoop;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.FileRecipe;
import io.staffa.benchmarks.contender.orc.OrcPeer;
import io.staffa.benchmarks.contender.parquet.ParquetPeer;
import io.staffa.benchmarks.contender.staffa.StaffaContender;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.hadoop.JobKind.Range;
import io.staffa.benchmarks.workload.Workload;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** One way to run a job: a file, and an InputFormat with its projection and filter. */
public record Route(String name, FileRecipe file, Consumer<Job> setUp) {
    /** Returns whether a contender has an InputFormat and a file of its own. */
    public static boolean existsFor(Contender contender) {
        return contender.file().author().equals(contender.name())
                && (contender instanceof StaffaContender
                        || contender instanceof ParquetPeer
                        || contender instanceof OrcPeer);
    }

    /** Returns the ways in which such a contender runs a job. */
    public static List<Route> of(Contender contender, JobKind kind, Optional<Range> filter) {
        String name = contender.name();
        if (contender instanceof StaffaContender) {
            FileRecipe file = kind == JobKind.PART
                    ? contender.trial(Workload.R2B).orElseThrow().file()
                    : contender.file();
            return List.of(
                    new Route(name, file, job -> StaffaJobs.readRows(job, filter)),
                    new Route(name + "-batches", file, job -> StaffaJobs.readBatches(job, filter)));
        }
        if (contender instanceof OrcPeer) {
            return List.of(inOneSplit(contender, job -> OrcJobs.read(job, filter)));
        }
        Route whole = inOneSplit(contender, job -> ParquetJobs.read(job, filter));
        // Planning looks only at bounds, which rule nothing out on an unsorted column.
        return filter.filter(range -> range.column() == Column.ORDER_KEY).isEmpty()
                ? List.of(whole)
                : List.of(whole, new Route(name + "-pruned", contender.file(), job -> ParquetJobs.prune(job, filter)));
    }

    /** With one map slot that is a peer's best case: it starts one task, and reads its footer once. */
    private static Route inOneSplit(Contender peer, Consumer<Job> setUp) {
        return new Route(
                peer.name(),
                peer.file(),
                setUp.andThen(job -> FileInputFormat.setMinInputSplitSize(job, Long.MAX_VALUE)));
    }
}
