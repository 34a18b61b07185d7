package io.staffa.reader.internal;

import static io.staffa.format.internal.Zones.ZONE_ROWS;
import static java.util.Objects.requireNonNull;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Field;
import io.staffa.format.InvalidFileException;
import io.staffa.format.LongVector;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Zones;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.file.Chunk;
import io.staffa.format.internal.file.ChunkHeader;
import io.staffa.format.internal.file.ColumnCursor;
import io.staffa.format.internal.file.ColumnMetadata;
import io.staffa.format.internal.file.FileIndex;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.StoredColumns;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.index.Entries;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.index.IndexKinds;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.io.Place;
import io.staffa.format.internal.io.Sweep;
import io.staffa.format.internal.key.BoundaryKeys;
import io.staffa.format.internal.key.KeyBytes;
import io.staffa.format.internal.sort.RadixSort;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.stats.Extremes;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stats.Sums;
import io.staffa.format.internal.stream.ValueList;
import io.staffa.format.internal.value.BatchChecks;
import io.staffa.reader.internal.scan.CallbackFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.stream.IntStream;

/** Reads every block of a file, and checks all that its metadata claims against its rows. */
public final class Verifier {
    private final Workspace workspace;
    private final StaffaFile file;
    private final RowOrder key;
    private final Batch lastRow;

    private Verifier(Workspace workspace) {
        this.workspace = workspace;
        this.file = workspace.file();
        this.key = file.footer().sortKey();
        this.lastRow = new Batch(file.schema());
    }

    public static void verify(StaffaFile open, LongConsumer rowsChecked) {
        // A second view of the file, so that nothing cached vouches for bytes that have since changed.
        Cache cache = Cache.shared();
        try (Workspace workspace = new Workspace(new StaffaFile(open.source(), cache));
                Sweep ahead = new Sweep(
                        workspace.file().source(),
                        workspace.file().blockletCount(),
                        blocklet -> extentOf(workspace.file().blocklet(blocklet)))) {
            new Verifier(workspace).check(ahead, rows -> CallbackFailure.call(() -> rowsChecked.accept(rows)));
            open.source().confirmUnchanged();
        } catch (RuntimeException e) {
            throw CallbackFailure.unwrap(open.source().contradiction(e));
        } finally {
            cache.clear();
        }
    }

    private static Extent extentOf(Footer.Blocklet entry) {
        return new Extent(entry.offset(), (int) Math.min(Integer.MAX_VALUE, entry.bytes()));
    }

    private void check(Sweep ahead, LongConsumer rowsChecked) {
        if (!file.startsWithMagic()) {
            throw file.source().fault(new MalformedException("the magic is not as written"), Place.of("header"), 0);
        }
        for (int column = 0; column < file.columns().size(); column++) {
            checkFileStatistics(column);
        }
        file.footer().indexes().forEach(entry -> knownKind(entry.kind(), IndexKind.Scope.FILE));
        Map<FileIndex, Index.Check> indexes = new LinkedHashMap<>();
        file.indexes().forEach(index -> indexes.put(index, index.open().check(workspace.context())));
        for (int blocklet = 0; blocklet < file.blockletCount(); blocklet++) {
            ahead.reach(blocklet);
            Footer.Blocklet entry = file.blocklet(blocklet);
            Batch rows = readBlocklet(blocklet);
            checkValues(blocklet, rows);
            List<ColumnVector> vectors = file.columns()
                    .vectorsOf(
                            rows,
                            column -> workspace.cursor(column).chunk().header().slot() != null);
            for (int column = 0; column < file.columns().size(); column++) {
                Chunk chunk = file.chunk(blocklet, column);
                try {
                    checkChunk(chunk, column, StoredColumns.ownValues(vectors.get(column)));
                } catch (MalformedException e) {
                    throw chunk.fault(e);
                }
            }
            if (key.size() > 0 && !isKeyRight(blocklet, rows)) {
                throw file.source()
                        .fault(
                                new MalformedException("the rows disagree with the sort key"),
                                new Place("key index", null, blocklet),
                                entry.offset());
            }
            indexes.forEach((index, check) -> check.add(Entries.of(
                    index.kind(), index.columns().stream().map(rows::column).toList(), entry.firstRow())));
            rowsChecked.accept(entry.firstRow() + entry.rows());
        }
        indexes.forEach((index, check) -> {
            try {
                check.finish();
            } catch (MalformedException e) {
                throw index.fault(e);
            }
        });
    }

    private Batch readBlocklet(int blocklet) {
        workspace.moveTo(blocklet);
        Batch rows = new Batch(file.schema());
        int[] columns = RadixSort.identity(file.schema().size());
        for (int zone = 0; zone < file.blocklet(blocklet).zones(); zone++) {
            int count = workspace.selectZone(zone, Integer.MAX_VALUE).count();
            rows.appendRange(workspace.read(file.schema(), columns), 0, count);
            for (int column = 0; column < file.schema().positionCount(); column++) {
                checkIds(workspace.cursor(column));
            }
        }
        return rows;
    }

    /** A scan may look an id up in the spare room of a dictionary's array, where grouping would fail. */
    private static void checkIds(ColumnCursor cursor) {
        ValueList dictionary = cursor.chunk().dictionary();
        if (dictionary != null) {
            LongVector ids = cursor.readIdsOrLongs();
            for (int row = 0; row < ids.size(); row++) {
                if (!ids.isNull(row) && Long.compareUnsigned(ids.longAt(row), dictionary.size()) >= 0) {
                    throw cursor.chunk().fault(new MalformedException("an id is not in the dictionary"));
                }
            }
        }
    }

    /** Refuses the values that the writer would. */
    private void checkValues(int blocklet, Batch rows) {
        try {
            BatchChecks.check(rows, file.schema());
        } catch (StaffaException e) {
            throw file.source()
                    .fault(
                            new MalformedException(String.valueOf(e.getMessage())),
                            new Place("values", null, blocklet),
                            file.blocklet(blocklet).offset());
        }
    }

    private void checkFileStatistics(int column) {
        Field field = file.columns().field(column);
        Statistics stored = file.fileStatistics(column);
        try {
            stored.checkUnion(0, file.column(column).statistics());
            MalformedException.check(field.nullable() || stored.nullCount(0) == 0, "a NOT NULL column has NULLs");
        } catch (MalformedException e) {
            throw file.source()
                    .fault(
                            e,
                            new Place("footer", field.name(), -1),
                            file.source().length());
        }
    }

    private void checkChunk(Chunk chunk, int column, ColumnVector values) {
        if ((file.columns().field(column).type().kind().hasFields()
                        || file.column(column).statistics().isAllNull(workspace.blocklet()))
                && chunk.header().slot() == null) {
            // Reading passes over these pages where no struct is NULL, or where a part of a shape always is.
            IntStream.range(0, chunk.zones()).forEach(workspace.cursor(column)::describe);
        }
        Statistics zones = chunk.zoneStatistics(workspace.decoder());
        Extremes whole = new Extremes(values, -1, -1, 0);
        for (int zone = 0; zone < zones.size(); zone++) {
            Extremes actual = Extremes.of(values, zone * ZONE_ROWS, Zones.rowsIn(zone, values.size()));
            zones.check(zone, actual);
            whole = whole.union(actual);
        }
        ColumnMetadata metadata = file.column(column);
        metadata.statistics().check(workspace.blocklet(), whole);
        if (Sums.covers(values.type())) {
            Sums sum = new Sums(values.type());
            sum.growTo(1);
            sum.addAll(0, (LongVector) values);
            MalformedException.check(
                    sum.isSame(0, metadata.sums(), workspace.blocklet()), "the sum disagrees with the rows");
        }
        if (chunk.dictionary() != null) {
            ColumnVector entries =
                    chunk.dictionary().all(workspace.cursor(column).dictionaryReader());
            MalformedException.check(!entries.mayHaveNulls(), "the dictionary has a NULL");
            for (int id = 1; id < entries.size(); id++) {
                MalformedException.check(
                        Extremes.compareStored(entries, id - 1, entries, id) < 0, "the dictionary is out of order");
            }
        }
        for (ChunkHeader.IndexEntry entry : chunk.header().indexes()) {
            IndexKind kind = knownKind(entry.kind(), IndexKind.Scope.BLOCKLET);
            Index.Check check = requireNonNull(chunk.index(kind)).check(workspace.context());
            check.add(Entries.of(kind, List.of(values), 0));
            check.finish();
        }
    }

    private IndexKind knownKind(String name, IndexKind.Scope scope) {
        IndexKind kind = IndexKinds.named(name);
        if (kind == null || kind.scope() != scope) {
            throw new InvalidFileException(
                    InvalidFileException.Reason.NEWER,
                    file.source().location(),
                    "it has an index of kind \"" + name + "\", which queries ignore but verify cannot check",
                    null);
        }
        return kind;
    }

    private boolean isKeyRight(int blocklet, Batch rows) {
        int last = rows.rowCount() - 1;
        boolean right = key.isSorted(rows)
                && (lastRow.rowCount() == 0 || key.compare(lastRow, 0, rows, 0) <= 0)
                && file.footer().blockletKeys().isAt(2 * blocklet, KeyBytes.of(rows, 0, key))
                && file.footer().blockletKeys().isAt(2 * blocklet + 1, KeyBytes.of(rows, last, key));
        BoundaryKeys zoneKeys = file.zoneKeys(blocklet);
        for (int zone = 0; right && zone < zoneKeys.size(); zone++) {
            right = zoneKeys.isAt(zone, KeyBytes.of(rows, Math.min(last, zone * ZONE_ROWS), key));
        }
        lastRow.clear();
        lastRow.appendRange(rows, last, 1);
        return right;
    }
}
