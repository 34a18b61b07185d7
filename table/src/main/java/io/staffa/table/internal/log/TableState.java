package io.staffa.table.internal.log;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.reader.Aggregate;
import io.staffa.reader.IoStats;
import io.staffa.reader.StaffaReader;
import io.staffa.reader.internal.source.BoundFilter;
import io.staffa.reader.internal.source.DeletedRows;
import io.staffa.reader.internal.source.FileIdentity;
import io.staffa.reader.internal.source.OpenFiles;
import io.staffa.reader.internal.source.Relation;
import io.staffa.reader.internal.source.SplitSource;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.reader.internal.source.Totals;
import io.staffa.table.Snapshot;
import io.staffa.table.internal.query.Catalog;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One manifest's files, read under its schema or one that has grown from it. */
public final class TableState implements Catalog, SplitSource {
    private final Log log;
    private final Manifest manifest;
    private final Schema schema;
    private final GlobalIndex index;
    private final FileBlooms blooms;
    private final Totals totals;

    /** By position, those that a query has needed. */
    private final AtomicReferenceArray<@Nullable StoredSplit> splits;

    public TableState(Log log, Manifest manifest, Schema schema) {
        this.log = log;
        this.manifest = manifest;
        this.schema = schema;
        this.index = new GlobalIndex(manifest, schema);
        this.blooms = new FileBlooms(log);
        this.splits = new AtomicReferenceArray<>(manifest.fileCount());
        Row sums = manifest.file()
                .scan()
                .aggregate(Stream.of("rows", "deleted_count", "bytes", "blocklets", "zones")
                        .map(Aggregate::sum)
                        .toList())
                .rows()
                .get(0);
        IntToLongFunction sum = column -> sums.value(column) instanceof Number number ? number.longValue() : 0;
        this.totals = new Totals(
                manifest.fileCount(),
                sum.applyAsLong(0) - sum.applyAsLong(1),
                sum.applyAsLong(2),
                sum.applyAsLong(3),
                sum.applyAsLong(4));
    }

    /** Returns the newest state, which owns its manifest. */
    public static TableState newest(Log log) {
        log.refuseStrays();
        Manifest manifest = log.openNewest();
        if (manifest == null) {
            throw log.noCommit();
        }
        return owning(log, manifest);
    }

    /** Returns the state of a manifest, which closes with it. */
    public static TableState owning(Log log, Manifest manifest) {
        try {
            return new TableState(log, manifest, manifest.layout().schema());
        } catch (RuntimeException e) {
            manifest.close();
            throw e;
        }
    }

    /** Returns the relation to read the files with, which the caller closes. */
    public Relation openRelation() {
        return new Relation(log.root(), schema, new OpenFiles(log.storage()));
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public SplitSource splits() {
        return this;
    }

    @Override
    public Set<String> locations() {
        return manifest.names().stream().map(log::dataFile).collect(Collectors.toSet());
    }

    @Override
    public List<SortColumn> sortKey() {
        return manifest.layout().sortKey();
    }

    @Override
    public Totals totals() {
        return totals;
    }

    @Override
    public String level() {
        return "global index";
    }

    @Override
    public int[] candidates(BoundFilter filter) {
        if (filter.onTable().isTrue()) {
            return everyFile();
        }
        LayoutFilter[] byLayout = new LayoutFilter[manifest.header().layouts().size()];
        IntFunction<LayoutFilter> filterOf = position -> {
            int id = manifest.layoutId(position);
            if (byLayout[id] == null) {
                Layout layout = manifest.layoutOf(position);
                byLayout[id] = new LayoutFilter(filter.on(layout.schema(), log.root()), layout);
            }
            return byLayout[id];
        };
        // The bounds of hashed files all overlap, so buckets go first.
        int[] positions = index.withinBounds(
                        filter.onTable(), position -> filterOf.apply(position).admitsBucket(manifest, position))
                .filter(position -> filterOf.apply(position).admitsKeys(manifest, position))
                .toArray();
        for (LayoutFilter layout : byLayout) {
            if (layout != null && !layout.bloomProbes().isEmpty()) {
                BitSet lacking = blooms.ruledOut(
                        entries(positions),
                        row -> filterOf.apply(positions[row]).bloomProbes());
                return loaded(IntStream.range(0, positions.length)
                        .filter(row -> !lacking.get(row))
                        .map(row -> positions[row])
                        .toArray());
            }
        }
        return loaded(positions);
    }

    /** Returns the positions of all the files. */
    public int[] everyFile() {
        return loaded(RadixSort.identity(manifest.fileCount()));
    }

    @Override
    public StoredSplit split(int position) {
        StoredSplit known = splits.get(position);
        return known != null ? known : split(loaded(new int[] {position})[0]);
    }

    @Override
    public Statistics bounds(int column) {
        return index.byFile(column);
    }

    @Override
    public boolean followEachOther(int[] positions) {
        KeyRange before = null;
        for (int position : positions) {
            KeyRange keys = keys(position);
            if (keys == null || (before != null && !before.precedes(keys))) {
                return false;
            }
            before = keys;
        }
        return true;
    }

    /** Returns the sort keys of a file's first and last row, or null if they are not in the table's own types. */
    public @Nullable KeyRange keys(int position) {
        return manifest.arrangedAsNow(position)
                ? new KeyRange(
                        ((BytesVector) manifest.column(ManifestColumns.FIRST_KEY)).bytesAt(position),
                        ((BytesVector) manifest.column(ManifestColumns.LAST_KEY)).bytesAt(position))
                : null;
    }

    @Override
    public Optional<Snapshot> snapshot() {
        return Optional.of(new Snapshot(
                manifest.version(), manifest.committed(), manifest.layout().toOptions()));
    }

    @Override
    public List<String> unreferencedFiles() {
        return log.unreferencedFiles();
    }

    @Override
    public void verify() {
        manifest.file().verify();
        ColumnVector names = manifest.column(ManifestColumns.NAME);
        manifest.check(
                IntStream.range(0, names.size())
                                .mapToObj(names::value)
                                .distinct()
                                .count()
                        == names.size(),
                "it names a file twice");
        manifest.names().stream()
                .filter(name -> name.endsWith(FileBlooms.ENDING))
                .forEach(blooms::verify);
    }

    @Override
    public void verify(int position, StaffaReader file) {
        new EntryCheck(log, manifest, position, split(position), file).run(blooms);
    }

    @Override
    public IoStats ioStats() {
        IoStats own = manifest.file().ioStats();
        return new IoStats(
                own.bytesTotal(), own.bytesRead() + blooms.bytesRead.sum(), own.readCalls() + blooms.readCalls.sum());
    }

    @Override
    public void close() {
        manifest.close();
    }

    /** Reads, in one go, the entries of those of some files that no query has needed yet. Returns its argument. */
    private int[] loaded(int[] positions) {
        int[] missing = new int[positions.length];
        int count = 0;
        for (int position : positions) {
            if (splits.get(position) == null) {
                missing[count++] = position;
            }
        }
        if (count > 0) {
            Batch entries = entries(Arrays.copyOf(missing, count));
            for (int row = 0; row < count; row++) {
                splits.set(missing[row], splitOf(entries.row(row)));
            }
        }
        return positions;
    }

    private Batch entries(int[] positions) {
        return manifest.file()
                .fetch(
                        ManifestColumns.FIXED.names(),
                        Arrays.stream(positions).asLongStream().toArray());
    }

    private StoredSplit splitOf(Row entry) {
        String location = log.dataFile(String.valueOf(entry.value(ManifestColumns.NAME)));
        manifest.check(!entry.isNull(ManifestColumns.DELETED), "a NOT NULL column has NULLs");
        return new StoredSplit(
                new FileIdentity(location, entry.longAt(ManifestColumns.FINGERPRINT)),
                new Totals(
                        1,
                        entry.longAt(ManifestColumns.ROWS),
                        entry.longAt(ManifestColumns.BYTES),
                        entry.longAt(ManifestColumns.BLOCKLETS),
                        entry.longAt(ManifestColumns.ZONES)),
                Map.of(),
                /* isMember= */ true,
                DeletedRows.of(
                        ByteBuffer.wrap((byte[]) requireNonNull(entry.value(ManifestColumns.DELETED))), location),
                null);
    }
}
