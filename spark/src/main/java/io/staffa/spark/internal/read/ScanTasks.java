package io.staffa.spark.internal.read;

import io.staffa.format.internal.wire.FilterCodec;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Filter;
import io.staffa.format.internal.Zones;
import io.staffa.hadoop.internal.input.Piece;
import io.staffa.hadoop.internal.input.SplitPlanner;
import io.staffa.hadoop.internal.input.StaffaSplit;
import io.staffa.hadoop.internal.storage.Failures;
import io.staffa.spark.internal.ExecutorStorage;
import io.staffa.table.internal.query.Catalog;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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
        List<StaffaSplit> splits = splits();
        PushedAggregates aggregates = scan.request().aggregates();
        Catalog.Totals totals = source.table().totals();
        ScanMetrics.Share skipped = new ScanMetrics.Share(
                totals.files() - candidates.plans().size(),
                totals.blocklets() - candidates.blocklets().count(),
                totals.zones() - zonesOf(candidates.blocklets()));
        Map<String, FilePlan> plans = candidates.plans().stream()
                .collect(Collectors.toMap(plan -> plan.file().location(), plan -> plan, (first, again) -> first));
        String keys = FilterCodec.encode(runtimeFilter);
        if (splits.isEmpty() || (aggregates != null && aggregates.isWhole())) {
            List<Piece> all =
                    splits.stream().flatMap(split -> split.pieces().stream()).toList();
            return new InputPartition[] {
                new ScanTask(Piece.encode(all), new String[0], keys, shareOf(all, plans), skipped)
            };
        }
        return IntStream.range(0, splits.size())
                .mapToObj(i -> new ScanTask(
                        Piece.encode(splits.get(i).pieces()),
                        Arrays.stream(splits.get(i).getLocations())
                                .filter(host -> !host.equals("localhost"))
                                .toArray(String[]::new),
                        keys,
                        shareOf(splits.get(i).pieces(), plans),
                        i == 0 ? skipped : ScanMetrics.Share.NONE))
                .toArray(InputPartition[]::new);
    }

    @Override
    public PartitionReaderFactory createReaderFactory() {
        return new TaskReaders(ExecutorStorage.send(source.session(), source.hadoop()), scan.request());
    }

    /** Sizes them as Spark does for its own formats, and with room for a last blocklet, so that no tiny one is left. */
    private List<StaffaSplit> splits() {
        SQLConf settings = source.session().sessionState().conf();
        var bytes = candidates.blocklets().mapToLong(BlockletSpan::bytes).summaryStatistics();
        long perCore =
                bytes.getSum() / source.session().sparkContext().defaultParallelism() + Math.max(0, bytes.getMax());
        try {
            return SplitPlanner.plan(
                    source.hadoop(),
                    source.table().schema(),
                    candidates.plans(),
                    Math.min(settings.filesMaxPartitionBytes(), Math.max(settings.filesOpenCostInBytes(), perCore)));
        } catch (IOException e) {
            throw Failures.of("read", String.join(", ", source.table().locations()), e);
        }
    }

    private static ScanMetrics.Share shareOf(List<Piece> pieces, Map<String, FilePlan> plans) {
        long files = 0;
        List<BlockletSpan> blocklets = new ArrayList<>();
        for (Piece piece : pieces) {
            List<BlockletSpan> planned =
                    requireNonNull(plans.get(piece.range().file().location())).blocklets();
            FileRange range = piece.range();
            files += range.holds(planned.get(0)) ? 1 : 0;
            planned.stream().filter(range::holds).forEach(blocklets::add);
        }
        return new ScanMetrics.Share(files, blocklets.size(), zonesOf(blocklets.stream()));
    }

    private static long zonesOf(Stream<BlockletSpan> blocklets) {
        return blocklets.mapToLong(blocklet -> Zones.count(blocklet.rows())).sum();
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
