package io.staffa.benchmarks.contender.staffa;

import io.staffa.benchmarks.contender.Contender;
import io.staffa.benchmarks.contender.CountedSession;
import io.staffa.benchmarks.contender.FileRecipe;
import io.staffa.benchmarks.contender.Reads;
import io.staffa.benchmarks.contender.Trial;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.data.StringColumn;
import io.staffa.benchmarks.workload.Queries;
import io.staffa.benchmarks.workload.Session;
import io.staffa.benchmarks.workload.Workload;
import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.reader.FileLayout;
import io.staffa.reader.IoStats;
import io.staffa.reader.StaffaReader;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** Staffa through its public API. One file, with defaults and a sort key, serves all rows but three. */
public record StaffaContender(String name, List<String> jvmOptions) implements Contender {
    /** The name of the contender that the others are set against. */
    public static final String DEFAULT_NAME = "staffa";

    private static final int BATCH_ROWS = 4096;
    static final WriterOptions BY_KEY =
            WriterOptions.defaults().sortBy("l_orderkey, l_linenumber").threads(1);

    /** Returns the bytes of a file's hash indexes. */
    public static long hashIndexBytes(Path file) {
        try (StaffaReader reader = StaffaReader.open(file)) {
            return reader.layout().indexes().stream()
                    .filter(index -> index.spec().kind().equals("hash"))
                    .mapToLong(FileLayout.Index::bytes)
                    .sum();
        }
    }

    @Override
    public boolean isJavaPeer() {
        return false;
    }

    @Override
    public FileRecipe file() {
        return recipe("", BY_KEY);
    }

    /** With JVM options of its own, it runs only the scans, whose loops those options are about. */
    @Override
    public Optional<Trial> trial(Workload row) {
        if (!jvmOptions.isEmpty() && !row.isScan() && row != Workload.SUMS) {
            return Optional.empty();
        }
        FileRecipe file = switch (row) {
            case R2B -> recipe("-hash", BY_KEY.index("hash:l_partkey"));
            case R4_GROUP -> recipe("-group", BY_KEY.columnGroup(Column.names(Column.ALL)));
            case R3_SORTED ->
                recipe("", BY_KEY.sortBy(String.join(", ", Column.names(Queries.R3_ORDER))))
                        .sorted();
            default -> file();
        };
        return Optional.of(new Trial(row, file));
    }

    @Override
    public Session open(Path file) {
        return new StaffaSession(StaffaReader.open(file));
    }

    @Override
    public Optional<CountedSession> openCounted(Path file) {
        return Optional.of(counted(StaffaReader.open(file)));
    }

    /** Returns a session that owns the reader, and counts its reads. */
    public static CountedSession counted(StaffaReader reader) {
        return new CountedSession(new StaffaSession(reader), () -> {
            IoStats stats = reader.ioStats();
            return new Reads(stats.bytesRead(), stats.readCalls());
        });
    }

    private static FileRecipe recipe(String suffix, WriterOptions options) {
        return new FileRecipe(
                DEFAULT_NAME + suffix,
                "staffa",
                (data, file) -> write(data, schema -> StaffaWriter.create(file, schema, options)));
    }

    /** Returns the total of the checksums of some whole rows. */
    public static long checksum(Batch wholeRows) {
        return StaffaSession.checksum(wholeRows);
    }

    /** Writes all the rows to a writer that is made for their schema, and commits it. */
    public static void write(LineItems data, Function<Schema, StaffaWriter> target) {
        try (StaffaWriter writer = target.apply(schema())) {
            forEachBatch(data, writer::write);
            writer.commit();
        }
    }

    public static Schema schema() {
        return Schema.of(Column.ALL.stream().map(StaffaContender::field).toList());
    }

    /** Hands over the rows in one batch that is filled again and again. */
    public static void forEachBatch(LineItems data, Consumer<Batch> target) {
        Batch batch = new Batch(schema());
        for (int first = 0; first < data.rowCount(); first += BATCH_ROWS) {
            fill(batch, data, first, Math.min(BATCH_ROWS, data.rowCount() - first));
            target.accept(batch);
        }
    }

    private static void fill(Batch batch, LineItems data, int first, int count) {
        batch.clear();
        for (Column column : Column.ALL) {
            if (column.isString()) {
                borrow(batch.bytes(column.position()), data.strings(column), first, count);
            } else {
                batch.longs(column.position()).appendLongs(data.numbers(column), first, count);
            }
        }
    }

    private static void borrow(BytesVector vector, StringColumn strings, int first, int count) {
        vector.borrow(strings.bytes(), count);
        int[] starts = vector.starts();
        int[] lengths = vector.lengths();
        for (int i = 0; i < count; i++) {
            starts[i] = strings.start(first + i);
            lengths[i] = strings.length(first + i);
        }
    }

    private static Field field(Column column) {
        DataType type = switch (column.type()) {
            case INT64 -> DataType.BIGINT;
            case INT32 -> DataType.INT;
            case DECIMAL -> DataType.decimal(15, 2);
            case DATE -> DataType.DATE;
            case STRING -> DataType.STRING;
        };
        return Field.required(column.columnName(), type);
    }
}
