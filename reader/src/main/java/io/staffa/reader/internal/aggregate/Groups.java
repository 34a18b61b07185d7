package io.staffa.reader.internal.aggregate;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Batch;
import io.staffa.format.BytesVector;
import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.LongVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.Schemas;
import io.staffa.format.internal.bytes.Hashing;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.spill.ExternalSorter;
import io.staffa.reader.internal.scan.Execution;
import io.staffa.reader.internal.scan.Helpers;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * All the groups of one grouping, within a budget. Each thread fills a table of its own. One that is full is written to sorters, which bring the states of each key together again by its hash, a few groups at a time. There is a sorter for each thread, with its own share of the hashes, so that all threads sort and merge.
 */
final class Groups {
    private static final double TABLES_SHARE = 2.0 / 3;

    /** Keeps every array and page of a table within what an int can index. */
    private static final long MOST_TABLE_BYTES = 4L << 30;

    /** A table that merges spilled states is emptied at about this size, so that it stays in the processor's cache. */
    private static final long MOST_MERGING_BYTES = 2 << 20;

    /** Enough that the groups of one hash fit in memory, and few enough that rows are sorted quickly and move in runs. */
    private static final int HASH_BITS = 16;

    private final Execution execution;
    private final Grouping grouping;
    private final long budget;
    private final long tableBudget;
    private final GroupFiller[] fillers;
    private volatile List<ExternalSorter> sorters = List.of();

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
            LongVector hashes = hashesOf(keys);
            Batch rows = Schemas.batchOf(Stream.of(List.of(hashes), keys, slice.state())
                    .<ColumnVector>flatMap(List::stream)
                    .toList());
            List<ExternalSorter> shares = sortersOf(rows.schema());
            for (int share = 0; share < shares.size(); share++) {
                Batch own = shares.size() == 1 ? rows : shareOf(rows, share);
                synchronized (shares.get(share)) {
                    shares.get(share).add(own);
                }
            }
        }
        filler.moveTo(new GroupTable(grouping));
    }

    private synchronized List<ExternalSorter> sortersOf(Schema rows) {
        if (sorters.isEmpty()) {
            long each = (long) ((double) budget * (1 - TABLES_SHARE) / fillers.length);
            sorters = Stream.generate(() -> execution.newSorter(rows, RowOrder.ofFirst(1), each))
                    .limit(fillers.length)
                    .toList();
        }
        return sorters;
    }

    private Batch shareOf(Batch rows, int share) {
        long[] hashes = rows.longs(0).values();
        int[] picked = new int[rows.rowCount()];
        int count = 0;
        for (int row = 0; row < picked.length; row++) {
            picked[count] = row;
            count += ((hashes[row] * fillers.length) >>> HASH_BITS) == share ? 1 : 0;
        }
        return RowOrder.pick(rows, picked, count);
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

    /** Ends the adding, and hands over each group once, in no order. A slice is valid during the call only, and calls may come from several threads in turn. */
    void drainTo(Consumer<GroupSlice> target) {
        List<GroupFiller> used = IntStream.range(0, fillers.length)
                .filter(lane -> lane == 0 || fillers[lane] != null)
                .mapToObj(this::filler)
                .toList();
        Arrays.fill(fillers, null);
        if (sorters.isEmpty()) {
            new TableUnion(used.stream().map(GroupFiller::table).toList()).drainTo(target);
            return;
        }
        execution.note("Grouped on disk, as the groups did not fit the memory budget");
        var unused = Helpers.map(used.size(), used.size(), lane -> {
            spill(used.get(lane));
            return lane;
        });
        unused = Helpers.map(sorters.size(), sorters.size(), share -> {
            try (ExternalSorter spilled = sorters.get(share)) {
                mergeSpilled(spilled.finish(), slice -> {
                    synchronized (this) {
                        target.accept(slice);
                    }
                });
            }
            return share;
        });
    }

    private void mergeSpilled(Batches sorted, Consumer<GroupSlice> target) {
        int width = grouping.keys().length;
        GroupTable table = new GroupTable(grouping);
        long lastHash = -1;
        for (Batch rows = sorted.next(); rows != null; rows = sorted.next()) {
            for (int from = 0, count; from < rows.rowCount(); from += count) {
                count = Math.min(ZONE_ROWS, rows.rowCount() - from);
                if (table.sizeInBytes() > Math.min(tableBudget, MOST_MERGING_BYTES)) {
                    // The table is emptied between two hashes, so this piece only ends the last.
                    int same = 0;
                    while (same < count && rows.longs(0).longAt(from + same) == lastHash) {
                        same++;
                    }
                    if (same == 0) {
                        table.slices().forEachRemaining(target);
                        table = new GroupTable(grouping);
                    } else {
                        count = same;
                    }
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
