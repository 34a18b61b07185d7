package io.staffa.benchmarks.contender.parquet;

import static io.staffa.benchmarks.data.Column.COMMENT;
import static io.staffa.benchmarks.data.Column.COMMIT_DATE;
import static io.staffa.benchmarks.data.Column.EXTENDED_PRICE;
import static io.staffa.benchmarks.data.Column.ORDER_KEY;
import static io.staffa.benchmarks.data.Column.PART_KEY;
import static io.staffa.benchmarks.data.Column.RECEIPT_DATE;
import static io.staffa.benchmarks.data.Column.SHIP_DATE;
import static io.staffa.benchmarks.data.Column.SUPPLIER_KEY;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.CountedSession;
import io.staffa.benchmarks.contender.FileRecipe;
import io.staffa.benchmarks.contender.ReadCounter;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.workload.Session;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.io.LocalInputFile;

/** parquet-java with zstd level 3. */
public final class ParquetPeer implements Contender {
    private final String name;
    private final FileRecipe file;
    private final ReadRoute route;

    private ParquetPeer(String name, FileRecipe file, ReadRoute route) {
        this.name = name;
        this.file = file;
        this.route = route;
    }

    /** The library as it comes. */
    public static ParquetPeer defaults(String name) {
        return new ParquetPeer(name, recipe(name, builder -> {}), ReadRoute.STOCK);
    }

    /** Tuned for size and scans. */
    public static ParquetPeer compact(String name) {
        return new ParquetPeer(name, recipe(name, ParquetPeer::useDeltaEncodings), ReadRoute.PAGES);
    }

    /** Tuned for lookups: small row groups and pages, no large dictionaries, and a bloom filter on the part key. */
    public static ParquetPeer lookups(String name, int rowsPerGroup, int rowsPerPage) {
        FileRecipe file = recipe(name, builder -> tuneForLookups(builder, rowsPerGroup, rowsPerPage));
        return new ParquetPeer(name, file, ReadRoute.PAGES);
    }

    /** Returns a peer that reads this one's file by the fastest route. */
    public ParquetPeer readAtPageLevel(String newName) {
        return new ParquetPeer(newName, file, ReadRoute.PAGES);
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public boolean isJavaPeer() {
        return true;
    }

    @Override
    public FileRecipe file() {
        return file;
    }

    @Override
    public Session open(Path path) throws IOException {
        return new ParquetSession(new OpenParquetFile(new LocalInputFile(path), route));
    }

    @Override
    public Optional<CountedSession> openCounted(Path path) throws IOException {
        ReadCounter counter = new ReadCounter();
        CountedInputFile counted = new CountedInputFile(new LocalInputFile(path), counter);
        return Optional.of(new CountedSession(new ParquetSession(new OpenParquetFile(counted, route)), counter::total));
    }

    static void tuneForLookups(RowWriter.Builder builder, int rowsPerGroup, int rowsPerPage) {
        useDeltaEncodings(builder);
        builder.withDictionaryEncoding(SHIP_DATE.columnName(), false)
                .withDictionaryEncoding(COMMIT_DATE.columnName(), false)
                .withDictionaryEncoding(RECEIPT_DATE.columnName(), false)
                .withRowGroupRowCountLimit(rowsPerGroup)
                .withPageRowCountLimit(rowsPerPage)
                .withBloomFilterEnabled(PART_KEY.columnName(), true)
                .withBloomFilterNDV(PART_KEY.columnName(), rowsPerGroup);
    }

    private static FileRecipe recipe(String name, Consumer<RowWriter.Builder> settings) {
        return new FileRecipe(name, "parquet", (data, path) -> RowWriter.writeFile(data, path, settings));
    }

    static void useDeltaEncodings(RowWriter.Builder builder) {
        for (Column column : List.of(ORDER_KEY, PART_KEY, SUPPLIER_KEY, EXTENDED_PRICE, COMMENT)) {
            builder.withDictionaryEncoding(column.columnName(), false);
        }
        builder.withWriterVersion(WriterVersion.PARQUET_2_0).withCodecFactory(new ParquetZstd());
    }
}
