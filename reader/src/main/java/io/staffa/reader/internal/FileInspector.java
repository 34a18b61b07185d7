package io.staffa.reader.internal;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Filter;
import io.staffa.format.LongVector;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.file.Chunk;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.index.Entries;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexKinds;
import io.staffa.format.internal.index.inverted.InvertedIndexKind;
import io.staffa.format.internal.io.Sweep;
import io.staffa.format.internal.stats.Statistics;
import io.staffa.format.internal.stream.ValueList;
import io.staffa.reader.internal.scan.ZoneTrace;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The inspector of one file. It hands out copies, as what it reads is cached for scans too. */
final class FileInspector implements Inspector {
    private final FileReader reader;
    private final StaffaFile file;
    private final int[] layoutOrder;

    FileInspector(FileReader reader, StaffaFile file) {
        this.reader = reader;
        this.file = file;
        this.layoutOrder = LayoutReport.columnOrder(file).toArray();
    }

    @Override
    public ZoneBounds zoneBounds(int column) {

        int stored = layoutOrder[column];
        ColumnVector lower = ColumnVector.of(file.columns().storedType(stored));
        ColumnVector upper = ColumnVector.of(lower.type());
        return reader.withWorkspace(workspace -> {
            try (Sweep ahead = new Sweep(
                    file.source(),
                    file.blockletCount(),
                    blocklet -> file.chunk(blocklet, stored).header().zoneStatistics())) {
                for (int blocklet = 0; blocklet < file.blockletCount(); blocklet++) {
                    ahead.reach(blocklet);
                    Statistics zones = file.chunk(blocklet, stored).zoneStatistics(workspace.decoder());
                    lower.appendRange(zones.mins(), 0, zones.size());
                    upper.appendRange(zones.maxes(), 0, zones.size());
                }
            }
            return new ZoneBounds(lower, upper);
        });
    }

    @Override
    public FilterTrace trace(Filter filter) {
        return reader.run(
                filter,
                execution -> ZoneTrace.of(
                        execution,
                        (levels, matches, stats) -> new FilterTrace(
                                IntStream.range(0, matches.length)
                                        .mapToObj(zone -> new Zone(levels[zone], matches[zone]))
                                        .toList(),
                                stats)));
    }

    @Override
    public ChunkContents chunk(String column, int blocklet) {
        int stored = storedColumn(column);
        if (blocklet < 0 || blocklet >= file.blockletCount()) {
            throw new StaffaException(file.source().location() + " has no blocklet " + blocklet + ". "
                    + (file.blockletCount() == 0 ? "It has no rows" : "Give 0 to " + (file.blockletCount() - 1)));
        }
        return reader.withWorkspace(workspace -> {
            Chunk chunk = file.chunk(blocklet, stored);
            ValueList dictionary = chunk.dictionary();
            Index index = chunk.index(IndexKinds.INVERTED);
            return new ChunkContents(
                    dictionary == null
                            ? null
                            : copy(dictionary.all(workspace.context().indexReader(0))),
                    index == null
                            ? null
                            : runsOf(InvertedIndexKind.postingsOf(index).entries(workspace.context())));
        });
    }

    /** The schema names all but the parts of lists, and has the message for an unknown name. */
    private int storedColumn(String name) {
        return Arrays.stream(layoutOrder)
                .filter(column -> !file.schema().contains(name)
                        && file.columns().field(column).name().equalsIgnoreCase(name))
                .findFirst()
                .orElseGet(() -> file.schema().positionOf(name));
    }

    private static ColumnVector copy(ColumnVector values) {
        ColumnVector copy = ColumnVector.of(values.type());
        copy.appendRange(values, 0, values.size());
        return copy;
    }

    private static InvertedIndex runsOf(Batch entries) {
        ColumnVector keys = entries.column(0);
        LongVector rows = Entries.rows(entries);
        List<ValueRun> valueRuns = new ArrayList<>();
        List<RowRun> rowRuns = new ArrayList<>();
        int valueStart = 0;
        int rowStart = 0;
        for (int end = 1; end <= keys.size(); end++) {
            boolean last = end == keys.size();
            if (last || (keys.isNull(end) ? !keys.isNull(end - 1) : keys.compare(end - 1, keys, end) != 0)) {
                valueRuns.add(new ValueRun(keys.value(valueStart), end - valueStart));
                valueStart = end;
            }
            if (last || rows.longAt(end) != rows.longAt(end - 1) + 1) {
                rowRuns.add(new RowRun((int) rows.longAt(rowStart), end - rowStart));
                rowStart = end;
            }
        }
        return new InvertedIndex(List.copyOf(valueRuns), List.copyOf(rowRuns));
    }
}
