package io.staffa.format.internal.file;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.GeometryVector;
import io.staffa.format.Limits;
import io.staffa.format.ListVector;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.StructVector;
import io.staffa.format.TypeKind;
import io.staffa.format.internal.Zones;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.group.PackedLists;
import io.staffa.format.internal.stream.Selection;
import io.staffa.format.internal.value.Widening;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Puts structs and lists together from their stored columns, at a workspace's selection. */
final class NestedReader {
    /** A few bytes can stand for any number of equal elements, so only a limit bounds what a zone's lists take. */
    private static final long MOST_ZONE_BYTES = 2L * Limits.MAX_VALUE_BYTES;

    private final Workspace workspace;
    private final StoredColumns columns;
    private final Map<Integer, Selection> elementSelections = new HashMap<>();
    private final Map<Integer, ListVector> lists = new HashMap<>();

    NestedReader(Workspace workspace) {
        this.workspace = workspace;
        this.columns = workspace.file().columns();
    }

    /** Returns the selection that a column is read at: of rows, or of its list's elements. */
    Selection selectionOf(int column) {
        int list = columns.list(column);
        return list == StoredColumns.NO_LIST
                ? workspace.selection()
                : elementSelections.computeIfAbsent(list, key -> new Selection());
    }

    ColumnVector read(int column, DataType type) {
        return type.kind().hasFields()
                ? readStructs(column, type)
                : type.kind().isList()
                        ? readLists(column, type)
                        : workspace.cursor(column).read();
    }

    void release() {
        lists.clear();
    }

    private StructVector readStructs(int column, DataType type) {
        List<ColumnVector> fields = new ArrayList<>();
        Schema stored = columns.field(column).type().fields();
        for (int i = 0; i < type.fields().size(); i++) {
            Field field = type.fields().field(i);
            int position = stored.size() == type.fields().size() ? i : stored.find(List.of(field.name()));
            int child = columns.firstChild(column) + position;
            // Points, the commonest shapes, leave three of their five parts empty.
            boolean isEmpty = type.kind() == TypeKind.GEOMETRY
                    && i >= GeometryVector.X_MAX
                    && workspace.file().column(child).statistics().isAllNull(workspace.blocklet());
            fields.add(isEmpty ? ColumnVector.nulls(field.type(), fields.get(0).size()) : read(child, field.type()));
        }
        StructVector structs = StructVector.over(type, fields);
        if (workspace.file().column(column).statistics().nullCount(workspace.blocklet()) > 0) {
            structs.copyNulls(workspace.cursor(column).read());
        }
        return structs;
    }

    private ColumnVector readLists(int column, DataType type) {
        ColumnCursor cursor = workspace.cursor(column);
        try {
            int[] firstElements = cursor.chunk().header().firstElements();
            if (firstElements == null) {
                // A group's records hold whole elements.
                ListVector whole = emptyList(column, columns.field(column).type());
                PackedLists.unpack(cursor.readPackedLists(), whole);
                return Widening.widen(whole, type);
            }
            ListVector out = emptyList(column, type);
            gather(column, cursor.readZoneOfLengths(), firstElements, out);
            return out;
        } catch (MalformedException e) {
            throw cursor.chunk().fault(e);
        }
    }

    private ListVector emptyList(int column, DataType type) {
        ListVector list = lists.compute(
                column, (key, old) -> old != null && old.type().equals(type) ? old : new ListVector(type));
        list.clear();
        return list;
    }

    /** Elements have zones of their own, so the selected rows' are read one such zone at a time. */
    private void gather(int column, LongVector lengths, int[] firstElements, ListVector out) {
        Selection rows = selectionOf(column);
        int zones = firstElements.length - 1;
        int lastZoneAhead = (firstElements[Math.min(rows.lastZoneAhead(), zones - 1) + 1] - 1) >> Zones.ZONE_SHIFT;
        ElementPicks picks =
                new ElementPicks(columns.firstChild(column), firstElements[zones], lastZoneAhead, out.elements());
        int[] selected = rows.rows();
        int next = firstElements[rows.zone()];
        int end = firstElements[rows.zone() + 1];
        int taken = 0;
        for (int row = 0; out.size() < rows.count(); row++) {
            long length = lengths.longAt(row);
            MalformedException.check(length >= 0 && length <= end - next, "a list is longer than its zone");
            if (row == selected[out.size()]) {
                int at = out.grow(1);
                out.starts()[at] = taken;
                out.lengths()[at] = (int) length;
                if (lengths.isNull(row)) {
                    out.setNull(at);
                }
                picks.add(next, next + (int) length);
                taken += (int) length;
            }
            next += (int) length;
        }
        MalformedException.check(next == end || !rows.isAll(), "the lists are shorter than their zone");
        picks.flush();
    }

    /** The elements wanted from one zone of them. */
    private final class ElementPicks {
        private final int column;
        private final int total;
        private final int lastZoneAhead;
        private final ColumnVector out;
        private final Selection selection;
        private int zone;
        private int count;

        ElementPicks(int column, int total, int lastZoneAhead, ColumnVector out) {
            this.column = column;
            this.total = total;
            this.lastZoneAhead = lastZoneAhead;
            this.out = out;
            this.selection = selectionOf(column);
        }

        void add(int from, int to) {
            for (int element = from; element < to; element++) {
                if (element >>> Zones.ZONE_SHIFT != zone) {
                    flush();
                    zone = element >>> Zones.ZONE_SHIFT;
                }
                selection.buffer()[count++] = element & (ZONE_ROWS - 1);
            }
        }

        void flush() {
            if (count > 0) {
                selection
                        .selectAll(zone, Zones.rowsIn(zone, total), lastZoneAhead)
                        .narrowTo(count);
                out.appendRange(read(column, out.type()), 0, count);
                MalformedException.check(out.sizeInBytes() <= MOST_ZONE_BYTES, "the lists of a zone are too large");
                count = 0;
            }
        }
    }
}
