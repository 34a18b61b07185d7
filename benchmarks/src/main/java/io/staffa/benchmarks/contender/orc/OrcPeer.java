package io.staffa.benchmarks.contender.orc;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.CountedSession;
import io.staffa.benchmarks.contender.FileRecipe;
import io.staffa.benchmarks.contender.ReadCounter;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.data.StringColumn;
import io.staffa.benchmarks.workload.Session;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.Writer;
import org.jspecify.annotations.Nullable;

/** ORC with zstd level 3. Decimals travel in Decimal64 vectors, that is, as plain longs. */
public final class OrcPeer implements Contender {
    private static final int BATCH_ROWS = 1000;

    private final String name;
    private final Map<String, Object> settings;
    private @Nullable Configuration configuration;

    private OrcPeer(String name, Map<String, Object> settings) {
        this.name = name;
        this.settings = settings;
    }

    /** The library as it comes. */
    public static OrcPeer defaults(String name) {
        return new OrcPeer(name, Map.of());
    }

    /** Tuned for size. */
    public static OrcPeer compact(String name) {
        return new OrcPeer(
                name,
                Map.of(
                        "orc.encoding.strategy", "COMPRESSION",
                        "orc.compression.strategy", "COMPRESSION",
                        "orc.dictionary.implementation", "hash",
                        "orc.column.encoding.direct", "l_comment"));
    }

    /** Tuned for lookups: small stripes and buffers, and a bloom filter on the part key. */
    public static OrcPeer lookups(String name, int rowsPerStripe, int bufferBytes) {
        return new OrcPeer(
                name,
                Map.of(
                        "orc.stripe.row.count",
                        rowsPerStripe,
                        "orc.rows.between.memory.checks",
                        1000,
                        "orc.row.index.stride",
                        1000, // the smallest that ORC accepts
                        "orc.compress.size",
                        bufferBytes,
                        "orc.buffer.size.enforce",
                        true,
                        "orc.bloom.filter.columns",
                        "l_partkey",
                        "orc.dictionary.implementation",
                        "hash",
                        "orc.column.encoding.direct",
                        "l_comment"));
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
        return new FileRecipe(name, "orc", this::write);
    }

    @Override
    public Session open(Path file) throws IOException {
        return open(file, new RawLocalFileSystem());
    }

    @Override
    public Optional<CountedSession> openCounted(Path file) throws IOException {
        ReadCounter counter = new ReadCounter();
        return Optional.of(new CountedSession(open(file, new CountedFileSystem(counter)), counter::total));
    }

    private Session open(Path file, FileSystem fileSystem) throws IOException {
        return new OrcSession(OrcFile.createReader(
                hadoopPath(file), OrcFile.readerOptions(configuration()).filesystem(initialized(fileSystem))));
    }

    private void write(LineItems data, Path file) throws IOException {
        OrcFile.WriterOptions options = OrcFile.writerOptions(configuration())
                .setSchema(OrcSchema.LINE_ITEM)
                .compress(CompressionKind.ZSTD)
                .fileSystem(initialized(new RawLocalFileSystem()));
        VectorizedRowBatch batch = OrcSchema.LINE_ITEM.createRowBatchV2();
        try (Writer writer = OrcFile.createWriter(hadoopPath(file), options)) {
            for (int first = 0; first < data.rowCount(); first += BATCH_ROWS) {
                batch.reset();
                batch.size = Math.min(BATCH_ROWS, data.rowCount() - first);
                for (Column column : Column.ALL) {
                    if (batch.cols[column.position()] instanceof BytesColumnVector vector) {
                        StringColumn strings = data.strings(column);
                        for (int i = 0; i < batch.size; i++) {
                            vector.setRef(i, strings.bytes(), strings.start(first + i), strings.length(first + i));
                        }
                    } else {
                        System.arraycopy(
                                data.numbers(column),
                                first,
                                ((LongColumnVector) batch.cols[column.position()]).vector,
                                0,
                                batch.size);
                    }
                }
                writer.addRowBatch(batch);
            }
        }
    }

    /** Made on first use, so that a run without ORC does not wait for Hadoop to load. */
    private Configuration configuration() {
        if (configuration == null) {
            Configuration created = new Configuration();
            created.set("orc.compression.zstd.level", "3");
            settings.forEach((key, value) -> created.set(key, value.toString()));
            configuration = created;
        }
        return configuration;
    }

    private FileSystem initialized(FileSystem fileSystem) throws IOException {
        fileSystem.initialize(URI.create("file:///"), configuration());
        return fileSystem;
    }

    private static org.apache.hadoop.fs.Path hadoopPath(Path file) {
        return new org.apache.hadoop.fs.Path(file.toUri());
    }
}
