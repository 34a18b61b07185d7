package io.staffa.writer;

import io.staffa.format.IndexSpec;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.DeclarationParser;
import io.staffa.format.internal.order.SpatialOrder;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a file is laid out and written. Immutable: each setter returns a changed copy. */
public final class WriterOptions {
    /** The most rows that a blocklet holds. */
    public static final int MAX_BLOCKLET_ROWS = 1 << 20;

    private static final int DEFAULT_BLOCKLET_ROWS = 1 << 17;

    private List<SortColumn> sortKey = List.of();
    private boolean autoSort;
    private @Nullable String spatialOrder;
    private List<IndexSpec> indexes = List.of();
    private List<List<String>> columnGroups = List.of();
    private int blockletRows = DEFAULT_BLOCKLET_ROWS;
    private Map<String, String> metadata = Map.of();
    private boolean overwrites;
    private long memoryBudget = Runtime.getRuntime().maxMemory() / 4;
    private int threads = Runtime.getRuntime().availableProcessors();
    private Path spillFolder = Path.of(System.getProperty("java.io.tmpdir"));
    private LongConsumer progress = rows -> {};

    private WriterOptions() {}

    /** Returns the defaults: no sort key, no replacing, every core, and a quarter of the heap for sorting. */
    public static WriterOptions defaults() {
        return new WriterOptions();
    }

    /**
     * Sorts rows by a key such as {@code origin, date DESC}. The key {@code auto} picks the columns with few
     * distinct values, fewest first.
     *
     * <p>{@code kd(p)}, {@code str(p)}, {@code hilbert(p)} and {@code zorder(p)} keep rows together that are close in
     * space. Each takes one GEOMETRY column, or 2 to 16 columns of numbers, dates or times. NULL and empty shapes come
     * last. Such a file has no sort key, and its metadata names the order under {@code staffa.order}.
     */
    public WriterOptions sortBy(String key) {
        SpatialOrder spatial = SpatialOrder.parse(key);
        if (spatial == null && !key.strip().equalsIgnoreCase("auto")) {
            return sortBy(SortColumn.parseList(key));
        }
        WriterOptions copy = sortBy(List.of());
        copy.autoSort = spatial == null;
        copy.spatialOrder = spatial == null ? null : spatial.toString();
        return copy;
    }

    /** Sorts rows by these columns, most significant first. The sort is stable. */
    public WriterOptions sortBy(List<SortColumn> key) {
        WriterOptions copy = copy();
        copy.sortKey = List.copyOf(key);
        copy.autoSort = false;
        copy.spatialOrder = null;
        return copy;
    }

    /** Adds an index such as {@code inverted:origin}. */
    public WriterOptions index(String index) {
        return index(IndexSpec.parse(index));
    }

    /**
     * Adds an index of kind {@code inverted}, {@code bloom}, {@code hash}, {@code treemap} or {@code treap}. A treap
     * takes a search column and, optionally, a column to rank by. Any other kind is built for each column named.
     */
    public WriterOptions index(IndexSpec index) {
        WriterOptions copy = copy();
        copy.indexes = Stream.concat(indexes.stream(), Stream.of(index)).toList();
        return copy;
    }

    /** Adds a column group such as {@code name, street, city}. */
    public WriterOptions columnGroup(String columns) {
        DeclarationParser parser = new DeclarationParser(columns, "column group");
        return columnGroup(parser.list(parser::column));
    }

    /**
     * Stores these columns together, row by row, so that one read fetches them all. They then scan more slowly. A
     * column may be in one group.
     */
    public WriterOptions columnGroup(List<String> columns) {
        WriterOptions copy = copy();
        copy.columnGroups = Stream.concat(columnGroups.stream(), Stream.of(List.copyOf(columns)))
                .toList();
        return copy;
    }

    /** Sets the rows per blocklet, 131,072 by default. A blocklet of wide rows ends sooner, at 64 MiB. */
    public WriterOptions blockletRows(int rows) {
        require(rows >= 1 && rows <= MAX_BLOCKLET_ROWS, "Rows per blocklet must be 1 to " + MAX_BLOCKLET_ROWS, rows);
        WriterOptions copy = copy();
        copy.blockletRows = rows;
        return copy;
    }

    /** Stores a key and value of the user's in the footer. */
    public WriterOptions metadata(String key, String value) {
        Map<String, String> entries = new HashMap<>(metadata);
        entries.put(key, value);
        WriterOptions copy = copy();
        copy.metadata = Map.copyOf(entries);
        return copy;
    }

    /** Replaces an existing file, atomically, on commit. */
    public WriterOptions overwrite() {
        WriterOptions copy = copy();
        copy.overwrites = true;
        return copy;
    }

    /** Sets the bytes that sorting may use before it spills. Two blocklets are held besides. */
    public WriterOptions memoryBudget(long bytes) {
        require(bytes > 0, "The memory budget must be positive", bytes);
        WriterOptions copy = copy();
        copy.memoryBudget = bytes;
        return copy;
    }

    /** Sets how many threads sort and encode beside the caller's, however many files a write has. With 1, the caller's does all. */
    public WriterOptions threads(int count) {
        require(count > 0, "The number of threads must be positive", count);
        WriterOptions copy = copy();
        copy.threads = count;
        return copy;
    }

    /** Sets the local folder under which sorting spills, {@code java.io.tmpdir} by default. */
    public WriterOptions spillFolder(Path folder) {
        WriterOptions copy = copy();
        copy.spillFolder = folder;
        return copy;
    }

    /**
     * Reports how many rows the file holds so far, on the caller's thread. Sorted rows reach it during
     * {@link StaffaWriter#commit}, and the count starts again if input that began in order turns out not to be.
     */
    public WriterOptions onProgress(LongConsumer rowsWritten) {
        WriterOptions copy = copy();
        copy.progress = rowsWritten;
        return copy;
    }

    /** Returns the sort key, which is empty if there is none or it is {@code auto} or spatial. */
    public List<SortColumn> sortKey() {
        return sortKey;
    }

    /** Returns the spatial order, such as {@code kd(p)}, if there is one. */
    public Optional<String> spatialOrder() {
        return Optional.ofNullable(spatialOrder);
    }

    /** Returns whether the writer picks the sort key. */
    public boolean autoSort() {
        return autoSort;
    }

    /** Returns the indexes asked for. */
    public List<IndexSpec> indexes() {
        return indexes;
    }

    /** Returns the column groups. */
    public List<List<String>> columnGroups() {
        return columnGroups;
    }

    /** Returns the rows per blocklet. */
    public int blockletRows() {
        return blockletRows;
    }

    /** Returns the user's keys and values. */
    public Map<String, String> metadata() {
        return metadata;
    }

    /** Returns whether an existing file is replaced. */
    public boolean overwrites() {
        return overwrites;
    }

    /** Returns the bytes that sorting may use. */
    public long memoryBudget() {
        return memoryBudget;
    }

    /** Returns how many threads encode. */
    public int threads() {
        return threads;
    }

    /** Returns the folder under which sorting spills. */
    public Path spillFolder() {
        return spillFolder;
    }

    /** Returns the listener to progress. */
    public LongConsumer progress() {
        return progress;
    }

    private WriterOptions copy() {
        WriterOptions copy = new WriterOptions();
        copy.sortKey = sortKey;
        copy.autoSort = autoSort;
        copy.spatialOrder = spatialOrder;
        copy.indexes = indexes;
        copy.columnGroups = columnGroups;
        copy.blockletRows = blockletRows;
        copy.metadata = metadata;
        copy.overwrites = overwrites;
        copy.memoryBudget = memoryBudget;
        copy.threads = threads;
        copy.spillFolder = spillFolder;
        copy.progress = progress;
        return copy;
    }

    private static void require(boolean condition, String rule, long value) {
        if (!condition) {
            throw new StaffaException(rule + ", not " + value);
        }
    }
}
