package io.staffa.tools.internal.importing.orc;

import io.staffa.format.StaffaException;
import io.staffa.tools.internal.importing.columnar.Damage;
import io.staffa.tools.internal.importing.source.Messages;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Objects;
import java.util.TimeZone;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/** An ORC file as its library reads it: times as on the writer's clock, and dates in the writer's calendar. */
final class OrcInput {
    private static final List<String> ACID_COLUMNS =
            List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

    final Path path;
    final Damage damage;
    final TypeDescription type;
    final long rowCount;
    /** Whether days before October 1582 are in the Julian calendar. */
    final boolean julian;

    OrcInput(Path path) {
        this.path = path;
        damage = new Damage(path, "ORC");
        try (Reader reader = damage.guarded(this::open)) {
            type = reader.getSchema();
            rowCount = reader.getNumberOfRows();
            OrcProto.Footer footer = reader.getFileTail().getFooter();
            // Of the writers that state no calendar, only Java's is Julian.
            julian = footer.hasCalendar()
                    ? !reader.writerUsedProlepticGregorian()
                    : footer.getWriter() == OrcFile.WriterImplementation.ORC_JAVA.getId();
            // Without the key, the library would give the masked values as if they were the data.
            if (footer.getEncryption().getVariantsCount() > 0) {
                throw new StaffaException(path + " has encrypted columns. Save it without encryption");
            }
            damage.guard(() -> requireSoundStripes(reader));
        } catch (IOException e) {
            throw Messages.cannotRead(path, e);
        }
        if (names().equals(ACID_COLUMNS)) {
            throw new StaffaException(path + " is part of a Hive ACID table, and holds changes, not the table's rows."
                    + " Copy the table to one that is not transactional, and import that");
        }
    }

    /** A file need not hold structs, and is then one column without a name. */
    List<TypeDescription> columns() {
        return isStruct() ? type.getChildren() : List.of(type);
    }

    List<String> names() {
        return isStruct() ? type.getFieldNames() : List.of("");
    }

    /** Reads the columns whose ids are set in {@code included}, or all. */
    void read(boolean @Nullable [] included, Consumer<VectorizedRowBatch> sink) {
        try (Reader reader = damage.guarded(this::open);
                RecordReader rows = damage.guarded(() -> rows(reader, included))) {
            VectorizedRowBatch batch = type.createRowBatch();
            while (damage.guarded(() -> rows.nextBatch(batch))) {
                sink.accept(batch);
            }
        } catch (IOException e) {
            throw Messages.cannotRead(path, e);
        }
    }

    private boolean isStruct() {
        return type.getCategory() == TypeDescription.Category.STRUCT;
    }

    private void requireSoundStripes(Reader reader) {
        long length = path.toFile().length();
        long rows = 0;
        for (var stripe : reader.getStripes()) {
            Objects.checkFromIndexSize(stripe.getOffset(), stripe.getLength(), length);
            rows += stripe.getNumberOfRows();
        }
        if (rows != reader.getNumberOfRows()) {
            throw new IllegalStateException("the stripes' rows do not add up");
        }
    }

    private Reader open() throws IOException {
        Configuration configuration = new Configuration(false);
        RawLocalFileSystem files = new RawLocalFileSystem();
        files.initialize(URI.create("file:///"), configuration);
        OrcFile.ReaderOptions options =
                OrcFile.readerOptions(configuration).filesystem(files).useUTCTimestamp(true);
        Reader reader = OrcFile.createReader(new org.apache.hadoop.fs.Path(path.toUri()), options);
        // This turns off the library's change of calendar, which goes through text and loses the era.
        options.convertToProlepticGregorian(reader.writerUsedProlepticGregorian());
        return reader;
    }

    /** Old files state no time zone. The library then takes the JVM's, which it looks up during this call. */
    private static synchronized RecordReader rows(Reader reader, boolean @Nullable [] included) throws IOException {
        TimeZone zone = TimeZone.getDefault();
        TimeZone.setDefault(TimeZone.getTimeZone(ZoneOffset.UTC));
        try {
            return reader.rows(reader.options().include(included));
        } finally {
            TimeZone.setDefault(zone);
        }
    }
}
