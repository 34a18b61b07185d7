package io.staffa.reader.internal.source;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.internal.file.ColumnCursor;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.StoredColumns;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.stats.Level;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.value.Narrowing;
import io.staffa.format.internal.value.Widening;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One open file's values and statistics, by the numbers of its {@link FileShape}, derived columns included. Thread-safe. */
public final class FileView {
    private final StaffaFile file;
    private final FileShape shape;
    private final Map<String, @Nullable Object> partition;
    private final Level whole;
    private final Level blocklets;

    public FileView(StaffaFile file, FileShape shape, Map<String, @Nullable Object> partition) {
        this.file = file;
        this.shape = shape;
        this.partition = partition;
        this.whole = withDerived(file::fileStatistics, 1);
        this.blocklets = withDerived(column -> file.column(column).statistics(), file.blockletCount());
    }

    public StaffaFile file() {
        return file;
    }

    public FileShape shape() {
        return shape;
    }

    /** Returns the statistics of the whole file, as one unit. */
    public Level whole() {
        return whole;
    }

    public Level blocklets() {
        return blocklets;
    }

    /** Returns the statistics of the zones of a workspace's blocklet, for as long as it stays there. */
    public Level zones(Workspace workspace) {
        return withDerived(
                column -> workspace.cursor(column).chunk().zoneStatistics(workspace.decoder()),
                file.blocklet(workspace.blocklet()).zones());
    }

    /** Returns a column's cursor, or null if it is derived. */
    public @Nullable ColumnCursor cursor(Workspace workspace, int number) {
        return shape.isDerived(number) ? null : workspace.cursor(number);
    }

    /** Returns the selected values of a flat column. Of a nested one, they only tell where it is NULL. */
    public ColumnVector read(Workspace workspace, int number) {
        return shape.isDerived(number)
                ? readAs(workspace, shape.columnOf(number), StoredColumns.storedType(shape.typeOf(number)))
                : workspace.cursor(number).read();
    }

    /** Returns the selected values of a column, whole if it is nested. */
    public ColumnVector readWhole(Workspace workspace, int number) {
        return shape.isDerived(number)
                ? readAs(workspace, shape.columnOf(number), shape.typeOf(number))
                : workspace.read(number);
    }

    /** Returns the selected values of a table's column, in its type, or in one whose structs have fewer fields. */
    public ColumnVector readAs(Workspace workspace, int column, DataType type) {
        if (shape.isTable()) {
            return workspace.read(column, type);
        }
        int stored = shape.storedAt(column);
        return stored < 0
                ? constant(column, type, workspace.selection().count())
                : Widening.widen(workspace.read(stored, Narrowing.toFieldsOf(shape.typeOf(stored), type)), type);
    }

    private ColumnVector constant(int column, DataType type, int rows) {
        ColumnVector one = ColumnVector.of(type);
        one.append(column < shape.table().size() ? partitionValue(column) : null);
        ColumnVector repeated = ColumnVector.of(type);
        repeated.appendRows(one, new int[rows], 0, rows);
        return repeated;
    }

    /** The schema matches the name, as a task's columns may be in another letter case than the folders. */
    private @Nullable Object partitionValue(int column) {
        for (Map.Entry<String, @Nullable Object> entry : partition.entrySet()) {
            if (shape.table().find(List.of(entry.getKey())) == column) {
                return entry.getValue();
            }
        }
        return null;
    }

    private Level withDerived(Level stored, int units) {
        if (shape.isTable()) {
            return stored;
        }
        Map<Integer, Statistics> derived = new ConcurrentHashMap<>();
        return number -> shape.isDerived(number)
                ? derived.computeIfAbsent(number, key -> derive(stored, number, units))
                : stored.of(number);
    }

    private Statistics derive(Level stored, int number, int units) {
        int column = shape.columnOf(number);
        DataType type = StoredColumns.storedType(shape.typeOf(number));
        return shape.storedAt(column) < 0
                ? Statistics.ofConstants(constant(column, type, units))
                : stored.require(shape.storedAt(column)).widened(type);
    }
}
