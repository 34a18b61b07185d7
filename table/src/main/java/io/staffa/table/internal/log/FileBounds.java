package io.staffa.table.internal.log;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.StructVector;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.file.StoredColumns;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.value.Widening;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Gives files' bounds as a checkpoint stores them, in a table's present columns and types, wherever the log has them. */
final class FileBounds {
    private final Contents contents;
    private final Schema table;
    private final LongDecoder decoder = new LongDecoder();

    FileBounds(Contents contents) {
        this.contents = contents;
        this.table = contents.layout().schema();
    }

    /** Returns one column's bounds at every position. */
    StructVector ofColumn(int column) {
        Checkpoint checkpoint = contents.checkpoint();
        StructVector bounds = (StructVector)
                (checkpoint == null
                        ? ColumnVector.of(
                                CheckpointColumns.boundsType(table.field(column).type()))
                        : stored(checkpoint, column, checkpoint::boundsOf, checkpoint.size()));

        contents.added().forEach(entry -> append(entry, column, bounds));
        return bounds;
    }

    /** Returns every column's bounds at some positions. */
    StructVector ofFiles(int[] positions) {
        Checkpoint checkpoint = contents.checkpoint();
        int[] old = Arrays.stream(positions).filter(contents::isInCheckpoint).toArray();
        List<ColumnVector> fetched = checkpoint == null || old.length == 0 ? List.of() : checkpoint.boundsOf(old);
        StructVector all = empty();
        for (int column = 0; column < table.positionCount(); column++) {
            StructVector bounds = (StructVector) all.fields().get(column);
            ColumnVector stored =
                    checkpoint == null || old.length == 0 ? null : stored(checkpoint, column, fetched::get, old.length);
            int next = 0;
            for (int position : positions) {
                if (stored != null && contents.isInCheckpoint(position)) {
                    bounds.appendRange(stored, next++, 1);
                } else {
                    append(contents.addedAt(position), column, bounds);
                }
            }
        }
        all.grow(positions.length);
        return all;
    }

    /** Returns every column's bounds in a file whose statistics are at hand. */
    StructVector ofFile(FileEntry entry) {
        StructVector all = empty();
        IntStream.range(0, table.positionCount())
                .forEach(column ->
                        append(entry, column, (StructVector) all.fields().get(column)));
        all.grow(1);
        return all;
    }

    private StructVector empty() {
        return (StructVector) ColumnVector.of(
                CheckpointColumns.of(table).field(CheckpointColumns.BOUNDS).type());
    }

    private ColumnVector stored(Checkpoint checkpoint, int column, IntFunction<ColumnVector> byItsPosition, int rows) {
        DataType type = CheckpointColumns.boundsType(table.field(column).type());
        int position = positionIn(contents.named(checkpoint.current()).schema(), column);
        return position < 0 ? Widening.nulls(type, rows) : Widening.widen(byItsPosition.apply(position), type);
    }

    private void append(FileEntry entry, int column, StructVector bounds) {
        Schema file = contents.named(entry.layout()).schema();
        int position = positionIn(file, column);
        if (position < 0) {
            bounds.appendNull();
            return;
        }
        DataType type = StoredColumns.storedType(table.field(column).type());
        Statistics statistics = LogFiles.decode(contents.location(), () -> {
            byte[] bytes = entry.statistics().get(position);
            return Statistics.read(
                            new ByteReader(bytes, 0, bytes.length),
                            StoredColumns.storedType(file.field(position).type()),
                            1,
                            decoder)
                    .widened(type);
        });
        // Copied as they are stored, which for text is as bytes.
        bounds.fields().get(0).appendRange(statistics.mins(), 0, 1);
        bounds.fields().get(1).appendRange(statistics.maxes(), 0, 1);
        bounds.fields().get(2).append(statistics.nullCount(0));
        bounds.grow(1);
    }

    private int positionIn(Schema named, int column) {
        Field field = table.field(column);
        int position = named.contains(field.name()) ? named.positionOf(field.name()) : -1;
        LogFiles.check(
                position < 0 || Widening.widens(named.field(position).type(), field.type()),
                contents.location(),
                "a file's column does not widen to the table's");
        return position;
    }
}
