package io.staffa.hadoop.internal.input;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Schema;
import io.staffa.table.internal.Tables;
import io.staffa.table.internal.query.CatalogTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/** Cuts the blocklets that may match into pieces, and packs pieces that share a host into splits. */
public final class SplitPlanner {
    /** Each piece costs an open, however small it is. */
    private static final int MOST_PIECES = 256;

    private final Configuration job;
    private final Schema schema;

    private final long splitBytes;

    private final List<StaffaSplit> splits = new ArrayList<>();
    private final Map<String, Pack> packsByHost = new TreeMap<>();

    /** A split being filled, and the hosts that hold all of it. */
    private static final class Pack {
        final List<Piece> pieces = new ArrayList<>();
        final List<String> hosts;
        long bytes;

        Pack(List<String> hosts) {
            this.hosts = new ArrayList<>(hosts);
        }
    }

    private SplitPlanner(Configuration job, Schema schema, long splitBytes) {
        this.job = job;
        this.splitBytes = splitBytes;
        this.schema = schema;
    }

    public static List<StaffaSplit> plan(Inputs inputs) throws IOException {
        if (inputs.isEmpty()) {
            return List.of();
        }
        try (CatalogTable table = Tables.open(inputs.storage(), inputs.locations())) {
            // An unknown column fails the submission, not every task.
            InputSettings.columns(inputs.job(), table.schema()).forEach(table.schema()::positionOf);
            return plan(inputs.job(), table.schema(), table.plan(InputSettings.filter(inputs.job())), 0);
        }
    }

    /** Returns splits of up to so many bytes, or with 0, of as many as the job says. */
    public static List<StaffaSplit> plan(Configuration job, Schema schema, List<FilePlan> plans, long splitBytes)
            throws IOException {
        return new SplitPlanner(job, schema, splitBytes).split(plans);
    }

    private List<StaffaSplit> split(List<FilePlan> plans) throws IOException {
        long droppedBlocklets = 0;
        long droppedBytes = 0;
        for (FilePlan plan : plans) {
            if (plan.blocklets().size() < plan.blockletCount()) {
                droppedBlocklets += plan.blockletCount() - plan.blocklets().size();
                droppedBytes += plan.file().length()
                        - plan.blocklets().stream()
                                .mapToLong(BlockletSpan::bytes)
                                .sum();
            }
            if (!plan.blocklets().isEmpty()) {
                cut(plan);
            }
        }
        packsByHost.values().forEach(this::finish);
        if (!splits.isEmpty()) {
            splits.get(0).reportDropped(droppedBlocklets, droppedBytes);
        }
        return splits;
    }

    /** A blocklet goes with the file system's block in which it starts. */
    private void cut(FilePlan plan) throws IOException {
        Path path = new Path(plan.file().location());
        FileSystem fileSystem = path.getFileSystem(job);
        long target = splitBytes > 0
                ? splitBytes
                : Math.max(
                        job.getLong(FileInputFormat.SPLIT_MINSIZE, 1),
                        job.getLong(FileInputFormat.SPLIT_MAXSIZE, fileSystem.getDefaultBlockSize(path)));
        TreeMap<Long, List<String>> hostsByOffset = new TreeMap<>(Map.of(0L, List.of()));
        for (BlockLocation block :
                fileSystem.getFileBlockLocations(path, 0, plan.file().length())) {
            hostsByOffset.put(block.getOffset(), List.of(block.getHosts()));
        }
        List<BlockletSpan> kept = plan.blocklets();
        for (int first = 0, next; first < kept.size(); first = next) {
            long offset = kept.get(first).offset();
            long blockEnd = Objects.requireNonNullElse(hostsByOffset.higherKey(offset), Long.MAX_VALUE);
            long bytes = kept.get(first).bytes();
            for (next = first + 1; next < kept.size() && kept.get(next).offset() < blockEnd; next++) {
                bytes += kept.get(next).bytes();
                if (bytes > target) {
                    break;
                }
            }
            Piece piece = Piece.of(plan.file(), plan.fingerprint(), kept.subList(first, next));
            pack(piece, requireNonNull(hostsByOffset.floorEntry(offset)).getValue(), target);
        }
    }

    private void pack(Piece piece, List<String> hosts, long target) {
        String host =
                hosts.stream().filter(packsByHost::containsKey).findFirst().orElse(hosts.isEmpty() ? "" : hosts.get(0));
        Pack pack = packsByHost.computeIfAbsent(host, unused -> new Pack(hosts));
        if (!pack.pieces.isEmpty() && (pack.bytes + piece.bytes() > target || pack.pieces.size() == MOST_PIECES)) {
            finish(pack);
            pack = new Pack(hosts);
            packsByHost.put(host, pack);
        }
        pack.pieces.add(piece);
        pack.bytes += piece.bytes();
        pack.hosts.retainAll(hosts);
    }

    private void finish(Pack pack) {
        splits.add(new StaffaSplit(schema, pack.pieces, pack.hosts));
    }
}
