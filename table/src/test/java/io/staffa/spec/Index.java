package io.staffa.spec;

import static io.staffa.spec.Cursor.require;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** "Indexes": reads every entry of one, and checks it against the indexed columns' values in its scope. */
record Index(Blocks blocks, String kind, List<Type> types, List<List<Object>> columns) {
    /** A row's number, with its key and any further values. */
    private record Entry(int row, List<Object> values) {}

    /** Takes the index's size and its header's extent from the place that lists it. */
    void check(Cursor listing, long base) {
        blocks.features.add("index " + kind);
        long expectedBytes = blocks.bytesRead() + listing.varint();
        long offset = base + listing.varint();
        long length = listing.varint();
        switch (kind) {
            case "bloom" ->
                Hashes.checkBloom(
                        Directory.readStreamList(blocks, offset, length, List.of(Type.BIGINT))
                                .get(0),
                        types.get(0),
                        columns.get(0));
            case "inverted" -> checkEntries(postings(offset, length));
            case "treemap", "treap", "hash", "rtree", "quadtree" -> checkEntries(node(offset, length));
            default -> throw new IllegalStateException("Unknown index kind " + kind);
        }
        require(blocks.bytesRead() == expectedBytes, "an index has its stated bytes");
    }

    private boolean ofBoxes() {
        return kind.equals("rtree") || kind.equals("quadtree");
    }

    private Type entryType(int column) {
        return kind.equals("hash") ? Type.BIGINT : types.get(column);
    }

    private Object expected(int column, int row) {
        Object stored = columns.get(column).get(row);
        if (stored == null || ofBoxes() || column > 0) {
            return stored;
        }
        return kind.equals("hash")
                ? (Object) (Hashes.hash(types.get(0), stored) >> 32)
                : Stored.canonical(types.get(column), stored);
    }

    private void checkEntries(List<Entry> entries) {
        int[] rows = entries.stream().mapToInt(Entry::row).sorted().toArray();
        require(Arrays.equals(rows, IntStream.range(0, columns.get(0).size()).toArray()), "each row has one entry");
        Comparator<Entry> order = Comparator.comparing((Entry entry) -> entry.values.get(0), Stored.ORDER)
                .thenComparingInt(Entry::row);
        for (int next = 0; next < entries.size(); next++) {
            Entry entry = entries.get(next);
            require(ofBoxes() || next == 0 || order.compare(entries.get(next - 1), entry) < 0, "entries ascend");
            for (int column = 0; column < types.size(); column++) {
                require(
                        Stored.same(entry.values.get(column), expected(column, entry.row)),
                        "an entry has its row's values");
            }
        }
    }

    private List<Entry> postings(long offset, long length) {
        List<Type> streamTypes = new ArrayList<>(List.of(entryType(0), Type.BIGINT, Type.BIGINT));
        streamTypes.addAll(types.subList(1, types.size()));
        List<List<Object>> streams = Directory.readStreamList(blocks, offset, length, streamTypes);
        List<Object> keys = new ArrayList<>();
        for (int distinct = 0; distinct < streams.get(0).size(); distinct++) {
            int total = ((Long) streams.get(1).get(distinct)).intValue();
            keys.addAll(Collections.nCopies(total - keys.size(), streams.get(0).get(distinct)));
        }
        keys.addAll(Collections.nCopies(streams.get(2).size() - keys.size(), null));
        return entries(streams.get(2), types.size() == 1 ? List.of(keys) : List.of(keys, streams.get(3)));
    }

    private List<Entry> boxLeaf(long offset, long length, int count) {
        Sequences in = new Sequences(blocks.at(offset, length), blocks);
        List<List<Object>> values =
                types.stream().map(type -> in.vector(type, count)).toList();
        List<Object> rows = in.vector(Type.BIGINT, count);
        in.in().requireEnd();
        return entries(rows, values);
    }

    private static List<Entry> entries(List<Object> rows, List<List<Object>> values) {
        return IntStream.range(0, rows.size())
                .mapToObj(entry -> new Entry(
                        ((Long) rows.get(entry)).intValue(),
                        values.stream().map(column -> column.get(entry)).toList()))
                .toList();
    }

    private List<Entry> node(long offset, long length) {
        Cursor block = blocks.at(offset, length);
        int height = block.u8();
        int children = block.count();
        if (height > 1) {
            blocks.features.add(ofBoxes() ? "tall tree of boxes" : "tall tree");
        }
        Sequences in = new Sequences(block, blocks);
        long[] offsets = in.longVector(children);
        long[] lengths = in.longVector(children);
        long[] counts = in.longVector(children);
        List<Statistics> statistics = IntStream.range(0, types.size())
                .mapToObj(column -> Statistics.read(in, entryType(column), children))
                .toList();
        block.requireEnd();

        List<Entry> entries = new ArrayList<>();
        for (int child = 0; child < children; child++) {
            List<Entry> below;
            if (height > 1) {
                below = node(offsets[child], lengths[child]);
            } else {
                below = ofBoxes()
                        ? boxLeaf(offsets[child], lengths[child], (int) counts[child])
                        : postings(offsets[child], lengths[child]);
            }
            require(below.size() == counts[child], "a child has its stated entries");
            for (int column = 0; column < types.size(); column++) {
                statistics.get(column).check(child, valuesOf(below, column));
            }
            entries.addAll(below);
        }
        return entries;
    }

    private static List<Object> valuesOf(List<Entry> entries, int column) {
        return entries.stream().map(entry -> entry.values.get(column)).toList();
    }
}
