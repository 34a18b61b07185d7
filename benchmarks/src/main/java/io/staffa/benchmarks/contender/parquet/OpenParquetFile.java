package io.staffa.benchmarks.contender.parquet;

import static io.staffa.benchmarks.data.Column.ALL;

import io.staffa.benchmarks.data.Column;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.InputFile;

/** What scans and lookups share: the footer, the readers with their page indexes, and a buffer per column. */
final class OpenParquetFile implements Closeable {
    static final int BATCH_ROWS = 1024;

    private final InputFile file;
    private final ReadRoute route;
    private final ParquetReadOptions options;
    private final ParquetMetadata footer;
    private final Map<List<Column>, Projection> projections = new HashMap<>();
    private final long[][] buffers = new long[ALL.size()][BATCH_ROWS];

    OpenParquetFile(InputFile source, ReadRoute route) throws IOException {
        this.file = route == ReadRoute.PAGES ? new BufferedInputFile(source) : source;
        this.route = route;
        ParquetReadOptions.Builder builder = ParquetReadOptions.builder(new PlainParquetConfiguration());
        options = (route == ReadRoute.PAGES ? builder.withCodecFactory(new ParquetZstd()) : builder).build();
        try (ParquetFileReader reader = ParquetFileReader.open(file, options)) {
            footer = reader.getFooter();
        }
    }

    /** Reads the row groups of a footer that is at hand, at page level, from a file that buffers for itself. */
    OpenParquetFile(InputFile file, ParquetReadOptions options, ParquetMetadata footer) {
        this.file = file;
        this.route = ReadRoute.PAGES;
        this.options = options;
        this.footer = footer;
    }

    ReadRoute route() {
        return route;
    }

    List<BlockMetaData> groups() {
        return footer.getBlocks();
    }

    long[] buffer(Column column) {
        return buffers[column.position()];
    }

    Projection projection(List<Column> columns) throws IOException {
        Projection projection = projections.get(columns);
        if (projection == null) {
            projection =
                    new Projection(ParquetFileReader.open(file, footer, options, file.newStream()), columns, route);
            projections.put(columns, projection);
        }
        return projection;
    }

    @Override
    public void close() throws IOException {
        for (Projection projection : projections.values()) {
            projection.reader().close();
        }
    }
}
