package io.staffa.table.internal.log;

import io.staffa.format.ColumnVector;
import io.staffa.format.InvalidFileException;
import io.staffa.format.LongVector;
import io.staffa.format.storage.Storage;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** One version of a table. It is itself a Staffa file, so only the columns that a query needs are read. Thread-safe. */
public final class Manifest implements AutoCloseable {
    private final String location;
    private final StaffaReader file;
    private final ManifestHeader header;
    private final Map<Integer, ColumnVector> columns = new ConcurrentHashMap<>();

    Manifest(Storage storage, String location, long version) {
        this.location = location;
        this.file = StaffaReader.open(storage, location);
        try {
            header = ManifestHeader.read(file.metadata(), location);
            check(header.version() == version, "it was committed as version " + header.version());
            check(
                    file.schema().equals(ManifestColumns.of(layout().schema())) && file.rowCount() <= Integer.MAX_VALUE,
                    "its columns are not a manifest's");
        } catch (RuntimeException e) {
            file.close();
            throw e;
        }
    }

    public long version() {
        return header.version();
    }

    public Instant committed() {
        return header.committed();
    }

    /** Returns the id of the transaction that committed it. */
    public String writer() {
        return header().writer();
    }

    /** Returns the table's schema and options. */
    public Layout layout() {
        return header.layouts().get(header.current());
    }

    /** Returns the layout that a file was written in. */
    public Layout layoutOf(int position) {
        return header.layouts().get(layoutId(position));
    }

    /** Returns whether a file's keys and bucket compare with those of new files. */
    boolean arrangedAsNow(int position) {
        return layoutId(position) == header.current() || layoutOf(position).arrangesLike(layout());
    }

    public int bucketOf(int position) {
        return (int) ((LongVector) column(ManifestColumns.BUCKET)).longAt(position);
    }

    public int fileCount() {
        return (int) file.rowCount();
    }

    /** Returns the names of everything in the data folder that this version needs. */
    public Set<String> names() {
        Set<String> names = new HashSet<>();
        for (int position : new int[] {ManifestColumns.NAME, ManifestColumns.BLOOM_FILE}) {
            ColumnVector values = column(position);
            IntStream.range(0, values.size())
                    .mapToObj(values::value)
                    .filter(Objects::nonNull)
                    .forEach(name -> names.add((String) name));
        }
        return names;
    }

    @Override
    public void close() {
        file.close();
    }

    ManifestHeader header() {
        return header;
    }

    StaffaReader file() {
        return file;
    }

    int layoutId(int position) {
        long id = ((LongVector) column(ManifestColumns.LAYOUT)).longAt(position);
        check(id >= 0 && id < header.layouts().size(), "a file has an unknown layout");
        return (int) id;
    }

    /** Returns a whole column, which is kept. */
    ColumnVector column(int position) {
        // Planning asks for every file, and computeIfAbsent alone would make a closure each time.
        ColumnVector kept = columns.get(position);
        return kept != null ? kept : columns.computeIfAbsent(position, this::read);
    }

    void check(boolean right, String fault) {
        if (!right) {
            throw new InvalidFileException(InvalidFileException.Reason.DAMAGED, location, fault, null);
        }
    }

    private ColumnVector read(int position) {
        try (Result rows =
                file.scan().select(file.schema().field(position).name()).execute()) {
            return rows.toBatch().column(0);
        }
    }
}
