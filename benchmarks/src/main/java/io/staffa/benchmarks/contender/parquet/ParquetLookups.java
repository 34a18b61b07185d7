package io.staffa.benchmarks.contender.parquet;

import static io.staffa.benchmarks.data.Column.ALL;

import io.staffa.benchmarks.data.Column;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.statistics.LongStatistics;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.filter2.columnindex.RowRanges;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.filter2.columnindex.ColumnIndexFilter;
import org.apache.parquet.io.api.Binary;

/**
 * Point reads, with the page indexes and bloom filters kept in memory. A lookup reads the key column first, and then
 * only the pages that hold matching rows.
 */
final class ParquetLookups {
    private final OpenParquetFile file;
    private final List<BlockMetaData> groups;
    private final Map<Long, BloomFilter> bloomFilters = new HashMap<>();

    ParquetLookups(OpenParquetFile file) {
        this.file = file;
        this.groups = file.groups();
    }

    /** Returns the checksum of the rows with these ascending numbers. */
    long fetch(long[] rowNumbers) throws IOException {
        long sum = 0;
        long first = 0;
        for (int group = 0, next = 0; next < rowNumbers.length; group++) {
            long end = first + groups.get(group).getRowCount();
            int from = next;
            while (next < rowNumbers.length && rowNumbers[next] < end) {
                next++;
            }
            if (next > from) {
                long base = first;
                sum += fetchFromGroup(
                        group,
                        Arrays.stream(rowNumbers, from, next)
                                .map(row -> row - base)
                                .toArray());
            }
            first = end;
        }
        return sum;
    }

    /**
     * Returns the checksum of the rows whose first column is the key and whose second column, if there is one, is 1.
     */
    long lookup(List<Column> columns, long key) throws IOException {
        Projection projection = file.projection(columns);
        Column keyColumn = columns.get(0);
        FilterCompat.Filter filter = FilterCompat.get(FilterApi.eq(FilterApi.longColumn(keyColumn.columnName()), key));
        long sum = 0;
        for (int group = 0; group < groups.size(); group++) {
            ColumnChunkMetaData chunk = groups.get(group).getColumns().get(keyColumn.position());
            if (mayContain(projection.reader(), chunk, key)) {
                RowRanges ranges = ColumnIndexFilter.calculateRowRanges(
                        filter,
                        projection.reader().getColumnIndexStore(group),
                        Set.of(chunk.getPath()),
                        groups.get(group).getRowCount());
                if (ranges.rowCount() > 0) {
                    sum += fetchFromGroup(group, matchingRows(projection, columns, group, ranges, key));
                }
            }
        }
        return sum;
    }

    static boolean spans(ColumnChunkMetaData chunk, long key) {
        LongStatistics statistics = (LongStatistics) chunk.getStatistics();
        return key >= statistics.getMin() && key <= statistics.getMax();
    }

    private boolean mayContain(ParquetFileReader reader, ColumnChunkMetaData chunk, long key) throws IOException {
        if (!spans(chunk, key)) {
            return false;
        }
        if (chunk.getBloomFilterOffset() <= 0) {
            return true;
        }
        BloomFilter bloom = bloomFilters.get(chunk.getBloomFilterOffset());
        if (bloom == null) {
            bloom = reader.readBloomFilter(chunk);
            bloomFilters.put(chunk.getBloomFilterOffset(), bloom);
        }
        return bloom.findHash(bloom.hash(key));
    }

    private long[] matchingRows(Projection projection, List<Column> columns, int group, RowRanges ranges, long key)
            throws IOException {
        LongStream.Builder rows = LongStream.builder();
        long[] keys = file.buffer(columns.get(0));
        long[] lines = columns.size() > 1 ? file.buffer(columns.get(1)) : null;
        try (PageReadStore pages = projection.reader().readFilteredRowGroup(group, ranges)) {
            ColumnCursor[] cursors = projection.cursors(pages, ranges);
            for (RowRanges.Range range : ranges.getRanges()) {
                for (long row = range.from; row <= range.to; row += OpenParquetFile.BATCH_ROWS) {
                    int count = (int) Math.min(OpenParquetFile.BATCH_ROWS, range.to - row + 1);
                    for (int i = 0; i < cursors.length; i++) {
                        cursors[i].seek(row);
                        cursors[i].read(file.buffer(columns.get(i)), count, Binary::length);
                    }
                    for (int i = 0; i < count; i++) {
                        if (keys[i] == key && (lines == null || lines[i] == 1)) {
                            rows.add(row + i);
                        }
                    }
                }
            }
        }
        return rows.build().toArray();
    }

    private long fetchFromGroup(int group, long[] rows) throws IOException {
        if (rows.length == 0) {
            return 0;
        }
        RowRanges ranges = ranges(rows, groups.get(group).getRowCount());
        Projection projection = file.projection(ALL);
        long sum = 0;
        try (PageReadStore pages = projection.reader().readFilteredRowGroup(group, ranges)) {
            ColumnCursor[] cursors = projection.cursors(pages, ranges);
            for (Column column : ALL) {
                long[] value = file.buffer(column);
                for (long row : rows) {
                    cursors[column.position()].seek(row);
                    cursors[column.position()].read(
                            value, 1, text -> column.checksum(text.getBytesUnsafe(), 0, text.length()));
                    sum += column.isString() ? value[0] : column.checksum(value[0]);
                }
            }
        }
        return sum;
    }

    private RowRanges ranges(long[] rows, long groupRows) {
        LongStream selected = Arrays.stream(rows);
        if (file.route() == ReadRoute.STOCK) {
            // 1.18.2's ColumnReader misreads a last selected row that is alone on its page: add a neighbour.
            long last = rows[rows.length - 1];
            long neighbour = last + 1 < groupRows ? last + 1 : Math.max(0, last - 1);
            selected = LongStream.concat(selected, LongStream.of(neighbour))
                    .sorted()
                    .distinct();
        }
        RowRanges.Builder builder = RowRanges.builder();
        selected.forEach(builder::addSelectedRow);
        return builder.build();
    }
}
