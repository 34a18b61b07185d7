package io.staffa.benchmarks.contender.parquet;

import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.workload.Session;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.filter2.compat.FilterCompat;
import org.apache.parquet.filter2.predicate.FilterApi;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalInputFile;

/** The rows, in key order, as a folder of Parquet files that are tuned for lookups. */
public final class ParquetFolder {
    private static final int ROWS_PER_PAGE = 128;

    private ParquetFolder() {}

    /** Writes files of equal numbers of rows, each one row group, into a folder that exists. */
    public static void write(LineItems data, Path folder, int files) throws IOException {
        int rowsPerFile = Math.max(1, (data.rowCount() + files - 1) / files);
        write(data, folder, files, builder -> ParquetPeer.tuneForLookups(builder, rowsPerFile, ROWS_PER_PAGE));
    }

    static void write(LineItems data, Path folder, int files, Consumer<RowWriter.Builder> settings) throws IOException {
        Configuration shared = new Configuration();
        for (int file = 0; file < files; file++) {
            int first = (int) ((long) data.rowCount() * file / files);
            int end = (int) ((long) data.rowCount() * (file + 1) / files);
            RowWriter.Builder builder = new RowWriter.Builder(data, folder.resolve(file + ".parquet"))
                    .withConf(shared)
                    .withCompressionCodec(CompressionCodecName.ZSTD);
            settings.accept(builder);
            try (ParquetWriter<Integer> writer = builder.build()) {
                for (int row = first; row < end; row++) {
                    writer.write(row);
                }
            }
        }
    }

    /** Returns the files whose statistics and Bloom filters allow a value. Their footers are read on every core. */
    public static List<Path> candidates(Path folder, Column column, long value) throws IOException {
        ParquetReadOptions options = ParquetReadOptions.builder(new PlainParquetConfiguration())
                .withCodecFactory(new ParquetZstd())
                .withRecordFilter(FilterCompat.get(FilterApi.eq(FilterApi.longColumn(column.columnName()), value)))
                .useDictionaryFilter(false) // The keys have no dictionaries.
                .build();
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList().parallelStream()
                    .filter(file -> hasRowGroups(file, options))
                    .toList();
        }
    }

    /** Opens one file, to be read at page level. */
    public static Session open(Path file) throws IOException {
        return new ParquetSession(new OpenParquetFile(new LocalInputFile(file), ReadRoute.PAGES));
    }

    private static boolean hasRowGroups(Path file, ParquetReadOptions options) {
        try (ParquetFileReader reader =
                ParquetFileReader.open(new BufferedInputFile(new LocalInputFile(file)), options)) {
            return !reader.getRowGroups().isEmpty();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
