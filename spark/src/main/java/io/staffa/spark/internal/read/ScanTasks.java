package io.staffa.spark.internal.read;

import io.staffa.format.Filter;
import io.staffa.hadoop.SplitGroup;
import io.staffa.reader.Split;
import io.staffa.spark.internal.ExecutorStorage;
import io.staffa.table.TableSize;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.read.Batch;
import org.apache.spark.sql.connector.read.InputPartition;
import org.apache.spark.sql.connector.read.PartitionReaderFactory;
import org.apache.spark.sql.internal.SQLConf;
import org.jspecify.annotations.Nullable;

/** Cuts a scan into tasks, on the driver. */
final class ScanTasks implements Batch {
    private final StaffaScan scan;
    private final Source source;
    private final Candidates candidates;
    private final Filter runtimeFilter;

    ScanTasks(StaffaScan scan, Candidates candidates, Filter runtimeFilter) {
        this.scan = scan;
        this.source = scan.source();
        this.candidates = candidates;
        this.runtimeFilter = runtimeFilter;
    }

    /** There is always a task, which reports what the driver skipped, and counts no rows as 0. */
    @Override
    public InputPartition[] planInputPartitions() {
        PushedAggregates aggregates = scan.request().aggregates();
        List<SplitGroup> groups = candidates.splits().isEmpty() || (aggregates != null && aggregates.isWhole())
                ? List.of(new SplitGroup(candidates.splits(), List.of()))
                : groups();
        TableSize totals = source.table().size();
        ScanMetrics.Share skipped = new ScanMetrics.Share(
                totals.files() - candidates.splits().size(),
                totals.blocklets() - candidates.blocklets().count(),
                totals.zones() - zonesOf(candidates.blocklets()));
        String keys = runtimeFilter.encode();
        Set<String> counted = new HashSet<>();

        InputPartition[] tasks = new InputPartition[groups.size()];
        for (int i = 0; i < tasks.length; i++) {
            SplitGroup group = groups.get(i);
            tasks[i] = new ScanTask(
                    group.splits(),
                    group.hosts().stream()
                            .filter(host -> !host.equals("localhost"))
                            .toArray(String[]::new),
                    keys,
                    shareOf(group.splits(), counted),
                    i == 0 ? skipped : ScanMetrics.Share.NONE);
        }
        return tasks;
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return new TaskReaders(ExecutorStorage.send(source.session(), source.hadoop()), scan.request());
    }

    /** Sizes them as Spark does for its own formats, and with room for a last blocklet, so that no tiny one is left. */
    private List<SplitGroup> groups() {
        SQLConf settings = source.session().sessionState().conf();
        var bytes = candidates.blocklets().mapToLong(Split.Blocklet::bytes).summaryStatistics();
        long perCore =
                bytes.getSum() / source.session().sparkContext().defaultParallelism() + Math.max(0, bytes.getMax());
        return SplitGroup.pack(
                source.hadoop(),
                candidates.splits(),
                Math.min(settings.filesMaxPartitionBytes(), Math.max(settings.filesOpenCostInBytes(), perCore)));
    }

    /** A file counts for the first task that has a part of it. */
    private static ScanMetrics.Share shareOf(List<Split> splits, Set<String> countedFiles) {
        int before = countedFiles.size();
        splits.forEach(split -> countedFiles.add(split.location()));
        List<Split.Blocklet> blocklets =
                splits.stream().flatMap(split -> split.blocklets().stream()).toList();
        return new ScanMetrics.Share(countedFiles.size() - before, blocklets.size(), zonesOf(blocklets.stream()));
    }

    private static long zonesOf(Stream<Split.Blocklet> blocklets) {
        return blocklets.mapToLong(Split.Blocklet::zones).sum();
    }

    /** Spark computes equal batches only once. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScanTasks tasks && scan.equals(tasks.scan) && runtimeFilter.equals(tasks.runtimeFilter);
    }

    @Override
    public int hashCode() {
        return scan.hashCode();
    }
}
