package io.staffa.format.internal.index.inverted;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.encoding.TextModel;
import io.staffa.format.internal.file.Workspace;
import io.staffa.format.internal.filter.Condition;
import io.staffa.format.internal.filter.LongRanges;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.stream.PageDirectory;
import io.staffa.format.internal.stream.StreamReader;
import io.staffa.format.internal.stream.ValueList;
import java.util.BitSet;
import java.util.List;

/** Searches an inverted index. A range of values is one stretch of row ids. */
record InvertedIndex(ValueList keys, ValueList ends, PageDirectory rows) implements Index {
    @Override
    public Hits find(Condition.InSet condition, Workspace workspace) {
        LongRanges values = keys.positionsOf(condition.set(), workspace.indexReader(0));
        LongRanges stretches = new LongRanges();
        for (int range = 0; range < values.size(); range++) {
            stretches.add(rowsBefore(values.low(range), workspace), rowsBefore(values.high(range) + 1, workspace) - 1);
        }
        if (condition.nullMatches()) {
            stretches.add(rowsBefore(keys.size(), workspace), rows.valueCount() - 1L);
        }
        return new Hits() {
            @Override
            public long count() {
                return stretches.total();
            }

            @Override
            public void mark(BitSet found) {
                StreamReader reader = rowReader(workspace);
                for (int range = 0; range < stretches.size(); range++) {
                    markStretch(reader, (int) stretches.low(range), (int) stretches.high(range), found);
                }
            }
        };
    }

    private long rowsBefore(long key, Workspace workspace) {
        return key == 0 ? 0 : ends.longAt((int) key - 1, workspace.indexReader(1));
    }

    private StreamReader rowReader(Workspace workspace) {
        return workspace.indexReader(2).open(rows, DataType.BIGINT, TextModel.NONE);
    }

    private static void markStretch(StreamReader reader, int first, int last, BitSet found) {
        for (int zone = first / ZONE_ROWS; zone <= last / ZONE_ROWS; zone++) {
            long[] ids = ((LongVector) reader.zone(zone, last / ZONE_ROWS)).values();
            int end = Math.min(ZONE_ROWS, last + 1 - zone * ZONE_ROWS);
            for (int i = Math.max(0, first - zone * ZONE_ROWS); i < end; i++) {
                found.set((int) ids[i]);
            }
        }
    }

    @Override
    public void verify(ColumnVector values, Workspace workspace) {
        List<ColumnVector> stored = List.of(
                keys.all(workspace.indexReader(0)),
                ends.all(workspace.indexReader(1)),
                rowReader(workspace).readAll());
        List<ColumnVector> expected = Postings.of(values).streams();
        for (int stream = 0; stream < stored.size(); stream++) {
            ColumnVector actual = stored.get(stream);
            boolean same = actual.size() == expected.get(stream).size();
            for (int i = 0; same && i < actual.size(); i++) {
                same = actual.compare(i, expected.get(stream), i) == 0;
            }
            MalformedException.check(same, "the index disagrees with the rows");
        }
    }
}
