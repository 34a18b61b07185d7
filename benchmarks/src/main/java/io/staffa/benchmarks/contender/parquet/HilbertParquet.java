package io.staffa.benchmarks.contender.parquet;

import io.staffa.benchmarks.data.Places;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.statistics.DoubleStatistics;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.filter2.columnindex.RowRanges;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.filter2.predicate.FilterPredicate;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.internal.filter2.columnindex.ColumnIndexFilter;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.shape.fractal.HilbertCode;

/**
 * Places in Hilbert order, with the page indexes kept in memory. A query reads the coordinates first, and then only
 * those pages of the other columns that hold matching rows.
 */
public final class HilbertParquet implements Closeable {
    private static final Set<ColumnPath> COORDINATES = Set.of(ColumnPath.get("x"), ColumnPath.get("y"));
    private static final int LAST_CELL = (1 << HilbertCode.MAX_LEVEL) - 1;
    private static final int ID_BITS = 31;

    private final ParquetFileReader coordinates;
    private final ParquetFileReader others;
    private final List<ColumnDescriptor> columns;
    private final List<BlockMetaData> groups;
    private final List<Envelope> groupBoxes;
    private final long[] xs = new long[OpenParquetFile.BATCH_ROWS];
    private final long[] ys = new long[OpenParquetFile.BATCH_ROWS];

    public HilbertParquet(Path path) throws IOException {
        InputFile file = new BufferedInputFile(new LocalInputFile(path));
        ParquetReadOptions options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new ParquetZstd())
                .build();
        coordinates = ParquetFileReader.open(file, options);
        others = ParquetFileReader.open(file, coordinates.getFooter(), options, file.newStream());
        MessageType schema = coordinates.getFileMetaData().getSchema();
        coordinates.setRequestedSchema(
                new MessageType("places", schema.getFields().subList(0, 2)));
        others.setRequestedSchema(new MessageType("places", schema.getFields().subList(2, schema.getFieldCount())));
        columns = schema.getColumns();
        groups = coordinates.getRowGroups();
        groupBoxes = groups.stream().map(HilbertParquet::box).toList();
    }

    /** Writes without dictionaries, which each query would have to decode. */
    public static void write(Places places, Path file, int rowsPerGroup, int rowsPerPage) throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType(places.textColumns().stream()
                .map(name -> "required binary " + name + " (STRING);")
                .collect(Collectors.joining(
                        "", "message places { required double x; required double y; required int64 id; ", "}")));
        long[] order = IntStream.range(0, places.count())
                .mapToLong(id -> cell(places, id) << ID_BITS | id)
                .sorted()
                .toArray();
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withCompressionCodec(CompressionCodecName.ZSTD)
                .withCodecFactory(new ParquetZstd())
                .withDictionaryEncoding(false)
                .withRowGroupRowCountLimit(rowsPerGroup)
                .withPageRowCountLimit(rowsPerPage)
                .build()) {
            for (long key : order) {
                int id = (int) (key & Integer.MAX_VALUE);
                Group row = new SimpleGroup(schema);
                row.add(0, places.longitude(id));
                row.add(1, places.latitude(id));
                row.add(2, (long) id);
                for (int text = 0; text < places.textColumns().size(); text++) {
                    row.add(3 + text, Binary.fromConstantByteArray(places.text(text, id)));
                }
                writer.write(row);
            }
        }
    }

    /** Returns the sum of {@link Places#checksum(int)} over the rows in a box. */
    public long rowsIn(Envelope box) throws IOException {
        FilterCompat.Filter filter = FilterCompat.get(
                FilterApi.and(between("x", box.getMinX(), box.getMaxX()), between("y", box.getMinY(), box.getMaxY())));
        long sum = 0;
        for (int group = 0; group < groups.size(); group++) {
            if (groupBoxes.get(group).intersects(box)) {
                RowRanges candidates = ColumnIndexFilter.calculateRowRanges(
                        filter,
                        coordinates.getColumnIndexStore(group),
                        COORDINATES,
                        groups.get(group).getRowCount());
                sum += candidates.rowCount() == 0 ? 0 : rowsIn(box, group, candidates);
            }
        }
        return sum;
    }

    private long rowsIn(Envelope box, int group, RowRanges candidates) throws IOException {
        RowRanges.Builder matches = RowRanges.builder();
        long sum = 0;
        try (PageReadStore pages = coordinates.readFilteredRowGroup(group, candidates)) {
            ColumnCursor x = new PageCursor(columns.get(0), pages.getPageReader(columns.get(0)));
            ColumnCursor y = new PageCursor(columns.get(1), pages.getPageReader(columns.get(1)));
            for (RowRanges.Range range : candidates.getRanges()) {
                for (long row = range.from; row <= range.to; row += xs.length) {
                    int count = read(x, row, range.to, xs);
                    read(y, row, range.to, ys);
                    for (int i = 0; i < count; i++) {
                        if (box.contains(Double.longBitsToDouble(xs[i]), Double.longBitsToDouble(ys[i]))) {
                            matches.addSelectedRow(row + i);
                            sum += xs[i] + ys[i];
                        }
                    }
                }
            }
        }
        RowRanges rows = matches.build();
        return rows.rowCount() == 0 ? 0 : sum + sumOtherColumns(group, rows);
    }

    private long sumOtherColumns(int group, RowRanges rows) throws IOException {
        long sum = 0;
        try (PageReadStore pages = others.readFilteredRowGroup(group, rows)) {
            for (ColumnDescriptor column : columns.subList(2, columns.size())) {
                ColumnCursor cursor = new PageCursor(column, pages.getPageReader(column));
                for (RowRanges.Range range : rows.getRanges()) {
                    for (long row = range.from; row <= range.to; row += xs.length) {
                        for (int i = 0, count = read(cursor, row, range.to, xs); i < count; i++) {
                            sum += xs[i];
                        }
                    }
                }
            }
        }
        return sum;
    }

    private static int read(ColumnCursor cursor, long first, long last, long[] values) throws IOException {
        int count = (int) Math.min(values.length, last - first + 1);
        cursor.seek(first);
        cursor.read(values, count, text -> Places.checksum(text.getBytesUnsafe(), 0, text.length()));
        return count;
    }

    private static FilterPredicate between(String column, double low, double high) {
        return FilterApi.and(
                FilterApi.gtEq(FilterApi.doubleColumn(column), low),
                FilterApi.ltEq(FilterApi.doubleColumn(column), high));
    }

    private static Envelope box(BlockMetaData group) {
        DoubleStatistics x = (DoubleStatistics) group.getColumns().get(0).getStatistics();
        DoubleStatistics y = (DoubleStatistics) group.getColumns().get(1).getStatistics();
        return new Envelope(x.getMin(), x.getMax(), y.getMin(), y.getMax());
    }

    private static long cell(Places places, int id) {
        int x = (int) ((places.longitude(id) + 180) / 360 * LAST_CELL);
        int y = (int) ((places.latitude(id) + 90) / 180 * LAST_CELL);
        return Integer.toUnsignedLong(HilbertCode.encode(HilbertCode.MAX_LEVEL, x, y));
    }

    @Override
    public void close() throws IOException {
        coordinates.close();
        others.close();
    }
}
