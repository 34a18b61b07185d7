package io.staffa.reader.internal;

import io.staffa.format.Batch;
import io.staffa.format.Field;
import io.staffa.format.Filter;
import io.staffa.format.IndexSpec;
import io.staffa.format.SortColumn;
import io.staffa.format.internal.file.BlockletFetch;
import io.staffa.format.internal.file.ChunkHeader;
import io.staffa.format.internal.file.ColumnCursor;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.StoredColumns;
import io.staffa.format.internal.file.Trailer;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.group.GroupSlot;
import io.staffa.format.internal.index.IndexKinds;
import io.staffa.format.internal.index.boxes.BoxIndexKind;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.io.Sweep;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.PageDirectory;
import io.staffa.reader.Aggregate;
import io.staffa.reader.FileLayout;
import io.staffa.reader.internal.rows.RowFetcher;
import io.staffa.reader.internal.scan.Projection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Describes a file for people. */
final class LayoutReport {
    private final FileReader reader;
    private final Workspace workspace;
    private final StaffaFile file;
    private final int[] depths;
    private final Map<IndexSpec, FileLayout.Index> indexes = new LinkedHashMap<>();

    /** Each group's columns, by its first. */
    private final Map<Integer, List<Integer>> groups = new TreeMap<>();

    private LayoutReport(FileReader reader, Workspace workspace) {
        this.reader = reader;
        this.workspace = workspace;
        this.file = workspace.file();
        this.depths = new int[file.columns().size()];
        columnOrder(file)
                .flatMap(column -> file.columns().subtree(column).skip(1))
                .forEach(part -> depths[part]++);
    }

    static FileLayout of(FileReader reader, Workspace workspace) {
        return new LayoutReport(reader, workspace).build();
    }

    /** Returns the stored columns in the order of {@link FileLayout#columns}. */
    static IntStream columnOrder(StaffaFile file) {
        return IntStream.range(0, file.schema().size()).flatMap(file.columns()::subtree);
    }

    private FileLayout build() {
        for (int column = 0; column < file.columns().size() && file.blockletCount() > 0; column++) {
            GroupSlot slot = file.chunk(0, column).header().slot();
            if (slot != null) {
                groups.computeIfAbsent(slot.leader(), leader -> new ArrayList<>())
                        .add(column);
            }
        }
        Iterator<List<@Nullable Object>> keys = outerKeys().iterator();
        List<FileLayout.Blocklet> blocklets = file.footer().blocklets().stream()
                .map(entry -> new FileLayout.Blocklet(
                        entry.firstRow(),
                        entry.rows(),
                        entry.zones(),
                        entry.offset(),
                        entry.bytes(),
                        keys.next(),
                        keys.next()))
                .toList();
        List<FileLayout.Column> columns =
                columnOrder(file).mapToObj(this::column).toList();
        for (Footer.IndexEntry entry : file.footer().indexes()) {
            addIndex(new FileLayout.Index(
                    new IndexSpec(
                            entry.kind(),
                            namesOf(
                                    IndexKinds.named(entry.kind()) instanceof BoxIndexKind
                                            ? BoxIndexKind.asNamed(file.schema(), entry.columns())
                                            : entry.columns())),
                    entry.bytes(),
                    file.blockletCount()));
        }
        long accounted = columns.stream().mapToLong(FileLayout.Column::bytes).sum()
                + indexes.values().stream().mapToLong(FileLayout.Index::bytes).sum();
        long length = file.source().length();
        return new FileLayout(
                Trailer.VERSION,
                length,
                length - accounted,
                blocklets,
                columns,
                List.copyOf(indexes.values()),
                groups.values().stream().map(this::namesOf).toList());
    }

    /** Returns the sort key of each blocklet's first and last row. */
    private List<List<@Nullable Object>> outerKeys() {
        List<String> names = reader.sortKey().stream().map(SortColumn::name).toList();
        long[] rows = file.footer().blocklets().stream()
                .flatMapToLong(entry -> LongStream.of(entry.firstRow(), entry.firstRow() + entry.rows() - 1))
                .toArray();
        if (names.isEmpty()) {
            return Collections.nCopies(rows.length, List.of());
        }
        Batch keys = reader.run(
                Filter.all(),
                execution -> RowFetcher.fetch(execution.scanner(), Projection.of(file.schema(), names), rows));
        return IntStream.range(0, rows.length)
                .mapToObj(row -> keys.row(row).values())
                .toList();
    }

    private FileLayout.Column column(int column) {
        Field field = file.columns().field(column);
        Map<String, Long> encodings = new TreeMap<>();
        List<FileLayout.Chunk> chunks = new ArrayList<>();
        try (Sweep ahead = new Sweep(
                file.source(), file.blockletCount(), blocklet -> BlockletFetch.chunkOf(file, blocklet, column))) {
            for (int blocklet = 0; blocklet < file.blockletCount(); blocklet++) {
                ahead.reach(blocklet);
                chunks.add(chunk(blocklet, column, encodings));
            }
        }
        long bytes =
                file.column(column).models().stream().mapToLong(Extent::length).sum()
                        + chunks.stream().mapToLong(FileLayout.Chunk::bytes).sum();
        Map<String, Long> byUse = new LinkedHashMap<>();
        encodings.entrySet().stream()
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .forEach(entry -> byUse.put(entry.getKey(), entry.getValue()));
        List<@Nullable Object> bounds = boundsOf(column);
        long nulls = file.fileStatistics(column).nullCount(0);
        return new FileLayout.Column(
                field,
                bytes,
                nulls,
                bounds.get(0),
                bounds.get(1),
                Collections.unmodifiableMap(byUse),
                depths[column],
                file.columns().list(column) != StoredColumns.NO_LIST,
                List.copyOf(chunks));
    }

    /** Describes a chunk, and adds its indexes to the file's and its zones' encodings to the column's. */
    private FileLayout.Chunk chunk(int blocklet, int column, Map<String, Long> columnEncodings) {
        workspace.moveTo(blocklet);
        ColumnCursor cursor = workspace.cursor(column);
        ChunkHeader header = cursor.chunk().header();
        long bytes = file.headerExtent(blocklet, column).end() - header.start() + groupShare(blocklet, column, header);
        for (ChunkHeader.IndexEntry entry : header.indexes()) {
            bytes -= entry.bytes();
            addIndex(new FileLayout.Index(
                    new IndexSpec(
                            entry.kind(), List.of(file.columns().field(column).name())),
                    entry.bytes(),
                    1));
        }
        Map<String, Long> encodings = new TreeMap<>();
        for (int zone = 0; zone < cursor.chunk().zones(); zone++) {
            encodings.merge(cursor.describe(zone), 1L, Long::sum);
        }
        encodings.forEach((name, zones) -> columnEncodings.merge(name, zones, Long::sum));
        // Interned, as a file may have millions of chunks and has few encodings.
        return new FileLayout.Chunk(
                bytes,
                encodings.entrySet().stream()
                        .max(Map.Entry.comparingByValue())
                        .map(most -> most.getKey().intern())
                        .orElse(null));
    }

    private List<@Nullable Object> boundsOf(int column) {
        Field field = file.columns().field(column);
        if (field.type().kind().isNested()) {
            return Arrays.asList(null, null);
        }
        if (file.columns().list(column) == StoredColumns.NO_LIST) {
            return reader.everything()
                    .aggregate(Aggregate.min(field.name()), Aggregate.max(field.name()))
                    .rows()
                    .get(0)
                    .values();
        }
        Statistics bounds = file.fileStatistics(column);
        return Arrays.asList(
                bounds.isMinExact(0) ? bounds.mins().value(0) : null,
                bounds.isMaxExact(0) ? bounds.maxes().value(0) : null);
    }

    private void addIndex(FileLayout.Index part) {
        indexes.merge(
                part.spec(),
                part,
                (a, b) -> new FileLayout.Index(a.spec(), a.bytes() + b.bytes(), a.blocklets() + b.blocklets()));
    }

    /** Returns a column's share of its group's pages, less those that lie in its own chunk. */
    private long groupShare(int blocklet, int column, ChunkHeader header) {
        List<Integer> members =
                header.slot() == null ? null : groups.get(header.slot().leader());
        PageDirectory pages = members == null
                ? null
                : file.chunk(blocklet, members.get(0)).header().data();
        if (members == null || pages == null) {
            return 0;
        }
        long share = pages.bytes() / members.size();
        return column == members.get(0) ? -share * (members.size() - 1) : share;
    }

    private List<String> namesOf(List<Integer> columns) {
        return columns.stream()
                .map(column -> file.schema().field(column).name())
                .toList();
    }
}
