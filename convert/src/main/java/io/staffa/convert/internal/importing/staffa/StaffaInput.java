package io.staffa.convert.internal.importing.staffa;

import io.staffa.convert.internal.importing.columnar.Chunk;
import io.staffa.convert.internal.importing.columnar.ColumnarFile;
import io.staffa.convert.internal.importing.source.CoordinateSystems;
import io.staffa.convert.internal.importing.source.UntypedColumns;
import io.staffa.convert.internal.storage.Location;
import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.reader.Result;
import io.staffa.reader.StaffaReader;
import io.staffa.table.Snapshot;
import io.staffa.table.Table;
import io.staffa.table.internal.query.CatalogTable;
import java.util.Map;
import java.util.function.Consumer;

/**
 * One Staffa file, or one version of a table.
 *
 * @param version 0 for a file
 */
record StaffaInput(
        Location location,
        long version,
        Schema schema,
        UntypedColumns untyped,
        Map<String, String> systems,
        long rowCount,
        int threads)
        implements ColumnarFile {
    static StaffaInput of(Location location, int threads) {
        try (CatalogTable table = location.openTable()) {
            return new StaffaInput(
                    location,
                    table.snapshot().map(Snapshot::version).orElse(0L),
                    table.schema(),
                    new UntypedColumns(table.untypedColumns()),
                    CoordinateSystems.definedIn(table.snapshot()
                            .map(state -> state.options().layout().metadata())
                            .orElseGet(() -> metadataOf(location))),
                    table.rowCount(),
                    threads);
        }
    }

    @Override
    public String name() {
        return location.name();
    }

    @Override
    public void read(Consumer<Chunk> sink) {
        try (Table newest = location.openTable()) {
            if (version == 0) {
                read(newest, sink);
                return;
            }
            try (Table surveyed = newest.atVersion(version)) {
                read(surveyed, sink);
            }
        }
    }

    private void read(Table table, Consumer<Chunk> sink) {
        if (!table.schema().equals(schema) || table.rowCount() != rowCount) {
            throw new StaffaException(name() + " changed while it was being read. Import it once it is whole");
        }
        try (Result rows = table.scan().threads(threads).execute()) {
            for (Batch batch = rows.nextBatch(); batch != null; batch = rows.nextBatch()) {
                sink.accept(new Rows(batch));
            }
        }
    }

    private static Map<String, String> metadataOf(Location file) {
        try (StaffaReader reader = file.openFile()) {
            return reader.metadata();
        }
    }

    private record Rows(Batch batch) implements Chunk {
        @Override
        public int rowCount() {
            return batch.rowCount();
        }

        @Override
        public void append(int column, int from, int count, ColumnVector out) {
            out.appendRange(batch.column(column), from, count);
        }
    }
}
