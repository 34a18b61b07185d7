package io.staffa.reader.internal.aggregate;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.bytes.Hashing;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.spill.ExternalSorter;
import io.staffa.reader.internal.scan.Execution;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All the groups of one grouping, within a budget. Each thread fills a table of its own. One that is full is written
 * to a sorter, which brings the states of each key together again by its hash, a few groups at a time.
 */
final class Groups {
    private static final double TABLES_SHARE = 2.0 / 3;

    /** Keeps every array and page of a table within what an int can index. */
    private static final long MOST_TABLE_BYTES = 4L << 30;

    /** A table that merges spilled states is emptied at about this size, so that it stays in the processor's cache. */
    private static final long MOST_MERGING_BYTES = 2 << 20;

    /** Enough that few keys share a hash, and few enough for three passes of a radix sort. */
    private static final int HASH_BITS = 30;

    private final Execution execution;
    private final Grouping grouping;
    private final long budget;
    private final long tableBudget;
    private final GroupFiller[] fillers;
    private @Nullable ExternalSorter sorter;

    Groups(Execution execution, Grouping grouping, int lanes, long budget) {
        this.execution = execution;
        this.grouping = grouping;
        this.budget = budget;
        this.tableBudget = Math.min(MOST_TABLE_BYTES, (long) ((double) budget * TABLES_SHARE / lanes));
        this.fillers = new GroupFiller[lanes];
    }

    /** Returns the filler of one thread, which alone may ask for it. */
    GroupFiller filler(int lane) {
        if (fillers[lane] == null) {
            fillers[lane] = new GroupFiller(new GroupTable(grouping), false);
        }
        return fillers[lane];
    }

    /** Returns the calling thread's table, to add up to a zone of groups to, outside a scan. */
    GroupTable table() {

        makeRoom(0);
        return filler(0).table();
    }

    /** Spills a thread's table if it is full. */
    void makeRoom(int lane) {
        GroupFiller filler = filler(lane);
        if (grouping.keys().length > 0 && filler.canMove() && filler.table().sizeInBytes() > tableBudget) {
            spill(filler);
        }
    }

    private void spill(GroupFiller filler) {
        for (Iterator<GroupSlice> slices = filler.table().slices(); slices.hasNext(); ) {
            GroupSlice slice = slices.next();
            List<ColumnVector> keys = slice.keys();
            Batch rows = Schemas.batchOf(Stream.of(List.of(hashesOf(keys)), keys, slice.state())
                    .<ColumnVector>flatMap(List::stream)
                    .toList());
            synchronized (this) {
                if (sorter == null) {
                    sorter = execution.newSorter(
                            rows.schema(), RowOrder.ofFirst(1), (long) ((double) budget * (1 - TABLES_SHARE)));
                }
                sorter.add(rows);
            }
        }
        filler.moveTo(new GroupTable(grouping));
    }

    private static LongVector hashesOf(List<ColumnVector> keys) {
        LongVector hashes = new LongVector(DataType.BIGINT);
        hashes.grow(keys.get(0).size());
        long[] out = hashes.values();
        for (ColumnVector key : keys) {
            for (int row = 0; row < key.size(); row++) {
                long value = key instanceof BytesVector text
                        ? TextIds.hash(text.data(), text.starts()[row], text.lengths()[row])
                        : ((LongVector) key).longAt(row);
                out[row] = Hashing.ofLong(out[row] ^ value ^ HashSlots.SEED);
            }
        }
        Arrays.setAll(out, row -> out[row] >>> (Long.SIZE - HASH_BITS));
        return hashes;
    }

    /** Ends the adding, and hands over each group once, in no order. A slice is valid during the call only. */
    void drainTo(Consumer<GroupSlice> target) {
        List<GroupFiller> used = IntStream.range(0, fillers.length)
                .filter(lane -> lane == 0 || fillers[lane] != null)
                .mapToObj(this::filler)
                .toList();
        Arrays.fill(fillers, null);
        if (sorter == null) {
            new TableUnion(used.stream().map(GroupFiller::table).toList()).drainTo(target);
            return;
        }
        execution.note("Grouped on disk, as the groups did not fit the memory budget");
        used.forEach(this::spill);
        try (ExternalSorter spilled = sorter) {
            mergeSpilled(spilled.finish(), target);
        }
    }

    private void mergeSpilled(Batches sorted, Consumer<GroupSlice> target) {
        int width = grouping.keys().length;
        GroupTable table = new GroupTable(grouping);
        long lastHash = -1;
        for (Batch rows = sorted.next(); rows != null; rows = sorted.next()) {
            for (int from = 0; from < rows.rowCount(); from += ZONE_ROWS) {
                int count = Math.min(ZONE_ROWS, rows.rowCount() - from);
                if (rows.longs(0).longAt(from) != lastHash
                        && table.sizeInBytes() > Math.min(tableBudget, MOST_MERGING_BYTES)) {
                    table.slices().forEachRemaining(target);
                    table = new GroupTable(grouping);
                }
                Batch piece = new Batch(rows.schema());
                piece.appendRange(rows, from, count);
                List<ColumnVector> vectors = Schemas.vectorsOf(piece);
                table.merge(
                        table.find(vectors.subList(1, 1 + width), count),
                        vectors.subList(1 + width, vectors.size()),
                        true);
                lastHash = rows.longs(0).longAt(from + count - 1);
            }
        }
        table.slices().forEachRemaining(target);
    }
}
