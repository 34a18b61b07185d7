package io.staffa.benchmarks.contender.parquet;

import static io.staffa.benchmarks.contender.parquet.S3InputFile.LOOKUP_PART_BYTES;
import static io.staffa.benchmarks.contender.parquet.S3InputFile.SCAN_PART_BYTES;
import static io.staffa.benchmarks.data.Column.ALL;
import static io.staffa.benchmarks.data.Column.EXTENDED_PRICE;
import static io.staffa.benchmarks.data.Column.ORDER_KEY;
import static io.staffa.benchmarks.data.Column.PART_KEY;

import io.staffa.benchmarks.contender.parquet.S3InputFile.Range;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.workload.Queries;
import io.staffa.benchmarks.workload.Session;
import io.staffa.benchmarks.workload.TopRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.parquet.column.statistics.LongStatistics;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;

/**
 * Reads Parquet files on S3. By itself, parquet-java fetches a row group's columns at once, but each of its threads waits for one row
 * group, index or Bloom filter after another.
 *
 * @param isPlanned whether each step's ranges are asked for together beforehand, for all files and row groups
 */
record RemoteParquetSession(List<RemoteRowGroup> groups, int threads, boolean isPlanned) implements Session {
    /** For steps that mostly wait. */
    private static final int WAITING_THREADS = 48;
    /** So many bytes come sooner than the reply to one more request would. */
    private static final long WHOLE_GROUP_BYTES = 6 << 20;

    /** Reads the footers of all files at once. */
    static Session open(List<String> keys, boolean isPlanned, Function<String, S3InputFile> opener) {
        List<RemoteRowGroup> groups = new ArrayList<>();
        long firstRow = 0;
        for (Map.Entry<S3InputFile, ParquetMetadata> opened : Tasks.map(keys, WAITING_THREADS, key -> {
            S3InputFile file = opener.apply(key);
            return Map.entry(file, ParquetFileReader.readFooter(file, RemoteRowGroup.OPTIONS, file.newStream()));
        })) {
            for (BlockMetaData group : opened.getValue().getBlocks()) {
                groups.add(new RemoteRowGroup(opened.getKey(), opened.getValue().getFileMetaData(), group, firstRow));
                firstRow += group.getRowCount();
            }
        }
        return new RemoteParquetSession(groups, 1, isPlanned);
    }

    @Override
    public Session withThreads(int count) {
        return new RemoteParquetSession(groups, count, isPlanned);
    }

    @Override
    public long sumTwoColumns() {
        return scan(Queries.TWO_COLUMNS, ParquetSession::sumTwoColumns);
    }

    @Override
    public long sumFourColumns() {
        return scan(Queries.R1_COLUMNS, ParquetSession::sumFourColumns);
    }

    @Override
    public long scanAllColumns() {
        return scan(ALL, ParquetSession::scanAllColumns);
    }

    @Override
    public long q6() {
        return scan(Queries.Q6_COLUMNS, ParquetSession::q6);
    }

    @Override
    public long q1() {
        return scan(Queries.Q1_COLUMNS, ParquetSession::q1);
    }

    @Override
    public long manyFilters() {
        return scan(Queries.R3_COLUMNS, ParquetSession::manyFilters);
    }

    @Override
    public long lookupOrder(long orderKey) {
        return lookup(ORDER_KEY, orderKey, session -> session.lookupOrder(orderKey));
    }

    @Override
    public long lookupPart(long partKey) {
        return lookup(PART_KEY, partKey, session -> session.lookupPart(partKey));
    }

    @Override
    public long lookupPrice(long price) {
        return lookup(EXTENDED_PRICE, price, session -> session.lookupPrice(price));
    }

    /** Each row group has a row at its maximum, so only those up to the tenth greatest maximum can have a top row. */
    @Override
    public long dearestRows() {
        long threshold = groups.stream()
                .map(RemoteParquetSession::greatestPrice)
                .sorted(Comparator.reverseOrder())
                .skip(TopRows.COUNT - 1)
                .findFirst()
                .orElse(Long.MIN_VALUE);
        List<RemoteRowGroup> candidates = groups.stream()
                .filter(group -> greatestPrice(group) >= threshold)
                .toList();
        request(candidates, group -> Stream.concat(group.pages(List.of(EXTENDED_PRICE)), group.pageIndexes()));
        TopRows top = new TopRows();
        Tasks.map(candidates, threads, group -> group.read(session -> session.dearest(group.firstRow())))
                .forEach(top::offerAll);
        return fetch(top.rowNumbers());
    }

    @Override
    public long fetch(long[] rowNumbers) {
        List<RemoteRowGroup> holders = groups.stream()
                .filter(group -> within(group, rowNumbers).length > 0)
                .toList();
        request(holders, RemoteRowGroup::pageIndexes);
        return sumAtOnce(holders, group -> group.read(session -> session.fetch(within(group, rowNumbers))));
    }

    @Override
    public void close() {}

    private long scan(List<Column> columns, Tasks.Task<ParquetSession, Long> query) {
        return sum(
                !isPlanned
                        ? Tasks.map(groups, threads, group -> group.read(query))
                        : Tasks.map(
                                groups,
                                threads,
                                group -> group.file().request(group.pages(columns), SCAN_PART_BYTES),
                                group -> group.read(query)));
    }

    private long lookup(Column column, long value, Tasks.Task<ParquetSession, Long> query) {
        List<RemoteRowGroup> spanning = groups.stream()
                .filter(group -> ParquetLookups.spans(group.chunk(column), value))
                .toList();
        request(spanning, group -> group.bloomFilter(column));
        List<Boolean> allowed = Tasks.map(spanning, threads, group -> group.bloomFilterAllows(column, value));
        List<RemoteRowGroup> candidates = IntStream.range(0, spanning.size())
                .filter(allowed::get)
                .mapToObj(spanning::get)
                .toList();
        List<Column> columns = worthFetchingWhole(candidates, column);
        request(candidates, group -> Stream.concat(group.pages(columns), group.pageIndexes()));
        return sumAtOnce(candidates, group -> group.read(query));
    }

    /** Returns the columns whose pages are not to wait for the page index, which narrows only the sort key. */
    private static List<Column> worthFetchingWhole(List<RemoteRowGroup> candidates, Column searched) {
        long bytes = candidates.stream()
                .mapToLong(group -> group.metadata().getCompressedSize())
                .sum();
        if (bytes <= WHOLE_GROUP_BYTES) {
            return ALL;
        }
        return searched == ORDER_KEY ? List.of() : List.of(searched);
    }

    private void request(List<RemoteRowGroup> wanted, Function<RemoteRowGroup, Stream<Range>> ranges) {
        wanted.stream()
                .filter(group -> isPlanned)
                .collect(Collectors.groupingBy(RemoteRowGroup::file))
                .forEach((file, own) -> file.request(own.stream().flatMap(ranges), LOOKUP_PART_BYTES));
    }

    private long sumAtOnce(List<RemoteRowGroup> wanted, Tasks.Task<RemoteRowGroup, Long> task) {
        return sum(Tasks.map(wanted, isPlanned ? WAITING_THREADS : threads, task));
    }

    private static long sum(List<Long> checksums) {
        return checksums.stream().mapToLong(Long::longValue).sum();
    }

    private static long greatestPrice(RemoteRowGroup group) {
        return ((LongStatistics) group.chunk(EXTENDED_PRICE).getStatistics()).getMax();
    }

    /** Returns those of the rows that a group has, numbered from its first. */
    private static long[] within(RemoteRowGroup group, long[] rowNumbers) {
        return Arrays.stream(rowNumbers)
                .map(row -> row - group.firstRow())
                .filter(row -> row >= 0 && row < group.metadata().getRowCount())
                .toArray();
    }
}
