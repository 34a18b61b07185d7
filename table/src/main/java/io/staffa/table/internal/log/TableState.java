package io.staffa.table.internal.log;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Filter;
import io.staffa.format.Row;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.format.internal.spatial.Box;
import io.staffa.format.internal.spatial.Nearness;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.reader.Aggregate;
import io.staffa.reader.IoStats;
import io.staffa.reader.internal.FileReader;
import io.staffa.reader.internal.scan.DeletedRows;
import io.staffa.table.Snapshot;
import io.staffa.table.internal.query.Catalog;
import io.staffa.table.internal.query.FileRange;
import io.staffa.table.internal.query.Member;
import io.staffa.table.internal.query.StoredFile;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One manifest's files, read under its schema or one that has grown from it. */
public final class TableState implements Catalog {
    private final Log log;
    private final Manifest manifest;
    private final Schema schema;
    private final GlobalIndex index;
    private final FileBlooms blooms;
    private final Totals totals;

    public TableState(Log log, Manifest manifest, Schema schema) {
        this.log = log;
        this.manifest = manifest;
        this.schema = schema;
        this.index = new GlobalIndex(manifest, schema);
        this.blooms = new FileBlooms(log);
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

    @Override
    public Schema schema() {
        return schema;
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
    public List<Member> members(Filter filter) {
        LayoutFilter[] byLayout = new LayoutFilter[manifest.header().layouts().size()];
        IntFunction<LayoutFilter> filterOf = position -> {
            int id = manifest.layoutId(position);
            if (byLayout[id] == null) {
                byLayout[id] = new LayoutFilter(filter, schema, manifest.layoutOf(position));
            }
            return byLayout[id];
        };
        // The bounds of hashed files all overlap, so buckets go first.
        int[] positions = index.withinBounds(
                        filter, position -> filterOf.apply(position).admitsBucket(manifest, position))
                .filter(position -> filterOf.apply(position).admitsKeys(manifest, position))
                .toArray();
        Batch entries = manifest.file()
                .fetch(
                        ManifestColumns.FIXED.names(),
                        Arrays.stream(positions).asLongStream().toArray());
        BitSet lacking =
                blooms.ruledOut(entries, row -> filterOf.apply(positions[row]).bloomProbes());
        Map<Integer, Boolean> keysCompare = new HashMap<>();
        return IntStream.range(0, positions.length)
                .filter(row -> !lacking.get(row))
                .mapToObj(row -> member(
                        positions[row],
                        entries.row(row),
                        keysCompare.computeIfAbsent(
                                manifest.layoutId(positions[row]),
                                id -> manifest.layoutOf(positions[row]).arrangesLike(manifest.layout()))))
                .toList();
    }

    /** Returns a column's bounds, by file. */
    public Statistics bounds(String column) {
        return bounds(schema.positionOf(column));
    }

    public Statistics bounds(int column) {
        return index.byFile(column);
    }

    @Override
    public @Nullable Box box(Member member, int x) {
        return Box.of(index::byFile, x, member.position(), false);
    }

    @Override
    public double leastMetres(Member member, Nearness from) {
        Box box = box(member, from.x());
        return box == null ? Double.POSITIVE_INFINITY : from.sphere().leastTo(box);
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
    public void verify(Member member, FileReader reader) {
        new EntryCheck(log, manifest, member, reader.asMember(DeletedRows.NONE)).run(blooms);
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

    private Member member(int position, Row entry, boolean keysCompare) {
        StoredFile file = new StoredFile(
                log.dataFile(String.valueOf(entry.value(ManifestColumns.NAME))),
                entry.longAt(ManifestColumns.BYTES),
                Map.of(),
                ByteBuffer.wrap(bytes(entry, ManifestColumns.DELETED)));
        return new Member(
                position,
                FileRange.whole(file, entry.longAt(ManifestColumns.FINGERPRINT)),
                manifest.layoutOf(position).schema(),
                entry.longAt(ManifestColumns.ROWS),
                entry.longAt(ManifestColumns.BLOCKLETS),
                entry.longAt(ManifestColumns.ZONES),
                keysCompare
                        ? new KeyRange(bytes(entry, ManifestColumns.FIRST_KEY), bytes(entry, ManifestColumns.LAST_KEY))
                        : null);
    }

    private byte[] bytes(Row entry, int column) {
        manifest.check(!entry.isNull(column), "a NOT NULL column has NULLs");
        return (byte[]) requireNonNull(entry.value(column));
    }
}
