package io.staffa.format.internal.file;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Schema;
import io.staffa.format.internal.Zones;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.stream.ReadContext;
import io.staffa.format.internal.stream.Selection;
import io.staffa.format.internal.value.Narrowing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thread's position in a file, a blocklet and a selection in it, with the cursors and buffers that read there. */
public final class Workspace implements AutoCloseable {
    private StaffaFile file;
    private final ReadContext context;
    private final @Nullable ColumnCursor[] cursors;
    private final List<ColumnCursor> inUse = new ArrayList<>();

    private final Selection selection = new Selection();
    private @Nullable NestedReader nested;
    private final int[] mask = new int[ZONE_ROWS];
    private int blocklet = -1;
    private int rows;

    public Workspace(StaffaFile file) {
        this.file = file;
        this.context = new ReadContext(file.source());
        this.cursors = new ColumnCursor[file.columns().size()];
    }

    public StaffaFile file() {
        return file;
    }

    public LongDecoder decoder() {
        return context.decoder();
    }

    public int[] mask() {
        return mask;
    }

    public int blocklet() {
        return blocklet;
    }

    /** Moves to another file of the same schema. */
    @SuppressWarnings("ReferenceEquality")
    public void moveTo(StaffaFile other) {
        if (other != file) {
            release();
            file = other;
            context.moveTo(other.source());
        }
    }

    public void moveTo(int otherBlocklet) {
        blocklet = otherBlocklet;
        rows = file.blocklet(blocklet).rows();
    }

    public Selection selection() {
        return selection;
    }

    /** Selects a whole zone of the blocklet; see {@link Selection#selectAll}. */
    public Selection selectZone(int zone, int lastZoneAhead) {
        return selection.selectAll(zone, Zones.rowsIn(zone, rows), lastZoneAhead);
    }

    /** Returns how many zones, from the selected one, are expected to be read in a row. */
    public int zonesAhead() {
        return Math.min(selection.lastZoneAhead(), Zones.count(rows) - 1) + 1 - selection.zone();
    }

    /** Returns a column's cursor, at this blocklet. */
    public ColumnCursor cursor(int column) {
        ColumnCursor cursor = cursors[column];
        if (cursor == null) {
            cursor = new ColumnCursor(this, context, column, nested().selectionOf(column));
            cursors[column] = cursor;
        }
        if (cursor.blocklet() != blocklet) {
            if (cursor.blocklet() < 0) {
                inUse.add(cursor);
            }
            cursor.open(blocklet);
        }
        return cursor;
    }

    /** Returns the selected rows of some columns. They are valid until the selection changes. */
    public Batch read(Schema schema, int[] columns) {
        ColumnVector[] vectors = new ColumnVector[columns.length];
        for (int i = 0; i < columns.length; i++) {
            vectors[i] = read(columns[i], schema.field(i).type());
        }
        return new Batch(schema, Arrays.asList(vectors));
    }

    /** Returns the selected rows of a column, whole if it is nested. They are valid until the selection changes. */
    public ColumnVector read(int column) {
        return read(column, file.schema().field(column).type());
    }

    /** As {@link #read(int)}, in the column's type or one that {@link Narrowing} has made of it. */
    public ColumnVector read(int column, DataType type) {
        return type.kind().isNested()
                ? nested().read(column, type)
                : cursor(column).read();
    }

    private NestedReader nested() {
        if (nested == null) {
            nested = new NestedReader(this);
        }
        return nested;
    }

    public ReadContext context() {
        return context;
    }

    /** Forgets everything read, so as to serve another query, and returns about how much memory stays held. */
    public long release() {
        long retained = context.release();
        for (ColumnCursor cursor : inUse) {
            retained += cursor.release();
        }
        inUse.clear();
        if (nested != null) {
            nested.release();
        }
        blocklet = -1;
        return retained;
    }

    @Override
    public void close() {
        context.close();
    }
}
