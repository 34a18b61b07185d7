package io.staffa.hadoop;

import static java.util.Objects.requireNonNull;

import io.staffa.hadoop.internal.storage.Failures;
import io.staffa.hadoop.internal.storage.FileSystems;
import io.staffa.reader.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.LongUnaryOperator;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.BlockLocation;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Cuts splits into pieces, and packs pieces that share a host into groups. It serves once. */
final class SplitPacker {
    /** Each piece costs an open, however small it is. */
    private static final int MOST_PIECES = 256;

    private final Configuration job;
    private final LongUnaryOperator targetByBlockBytes;
    private final List<SplitGroup> groups = new ArrayList<>();
    private final Map<String, Pack> packsByHost = new TreeMap<>();

    /** A group being filled, and the hosts that hold all of it. */
    private static final class Pack {
        final List<Split> pieces = new ArrayList<>();
        final List<String> hosts;
        long bytes;

        Pack(List<String> hosts) {
            this.hosts = new ArrayList<>(hosts);
        }
    }

    SplitPacker(Configuration job, LongUnaryOperator targetByBlockBytes) {
        this.job = job;
        this.targetByBlockBytes = targetByBlockBytes;
    }

    List<SplitGroup> pack(List<? extends Split> splits) {
        for (Split split : splits) {
            try {
                cut(split);
            } catch (IOException e) {
                throw Failures.of("read", split.location(), e);
            }
        }
        packsByHost.values().forEach(this::finish);
        return groups;
    }

    /** A blocklet goes with the file system's block in which it starts. */
    private void cut(Split split) throws IOException {
        Path path = new Path(split.location());
        FileSystem fileSystem = path.getFileSystem(job);
        long target = targetByBlockBytes.applyAsLong(fileSystem.getDefaultBlockSize(path));
        TreeMap<Long, List<String>> hostsByOffset = new TreeMap<>(Map.of(0L, List.of()));
        // S3A would make a request for each file, only to name localhost.
        if (!FileSystems.isObjectStore(fileSystem, path)) {
            for (BlockLocation block : fileSystem.getFileBlockLocations(path, 0, split.fileLength())) {
                hostsByOffset.put(block.getOffset(), List.of(block.getHosts()));
            }
        }
        List<Split.Blocklet> kept = split.blocklets();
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
            add(
                    split.slice(first, next),
                    requireNonNull(hostsByOffset.floorEntry(offset)).getValue(),
                    target);
        }
    }

    private void add(Split piece, List<String> hosts, long target) {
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
        groups.add(new SplitGroup(List.copyOf(pack.pieces), List.copyOf(pack.hosts)));
    }
}
