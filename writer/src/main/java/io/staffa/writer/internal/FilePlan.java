package io.staffa.writer.internal;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.Zones;
import io.staffa.format.internal.file.StoredColumns;
import io.staffa.format.internal.order.SpatialOrder;
import io.staffa.format.internal.sort.RowOrder;
import io.staffa.format.internal.value.StoredValues;
import io.staffa.writer.WriterOptions;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Options bound to a schema: everything that decides a file's bytes.
 *
 * @param groups by stored column, the first column of its group, or -1
 */
record FilePlan(
        Schema schema,
        RowOrder sortKey,
        IndexPlan indexes,
        int[] groups,
        int blockletRows,

        Map<String, String> metadata,
        boolean tableMember,
        boolean shortLived) {
    static final long BLOCKLET_BYTES = 64 << 20;
    private static final long ZONE_BYTES = 16 << 20;
    private static final long ZONE_BYTES_PER_COLUMN = 16 << 10;

    static FilePlan of(Schema schema, WriterOptions options, Target target) {
        RowOrder sortKey = RowOrder.bind(options.sortKey(), schema);
        if (Arrays.stream(sortKey.columns()).distinct().count() < sortKey.size()) {
            throw new StaffaException("The sort key " + options.sortKey() + " names a column twice");
        }
        options.metadata().forEach((key, value) -> StoredValues.utf8(key + " " + value));
        // Metadata that was copied from another file must not claim that file's order.
        Map<String, String> metadata = new HashMap<>(options.metadata());
        metadata.remove(SpatialOrder.METADATA_KEY);
        options.spatialOrder()
                .map(SpatialOrder::parse)
                .ifPresent(order -> metadata.put(
                        SpatialOrder.METADATA_KEY, order.boundTo(schema).toString()));
        return new FilePlan(
                schema,
                sortKey,
                IndexPlan.of(schema, options.indexes()),
                bindGroups(schema, options.columnGroups()),
                options.blockletRows(),
                Map.copyOf(metadata),
                target.tableMember(),
                target.shortLived());
    }

    /** Returns the size at which a zone ends its blocklet, since each thread of a reader decodes a zone at once. */
    long zoneBytes() {
        return Math.max(ZONE_BYTES, ZONE_BYTES_PER_COLUMN * groups.length);
    }

    FilePlan sortedBy(RowOrder key) {
        return new FilePlan(schema, key, indexes, groups, blockletRows, metadata, tableMember, shortLived);
    }

    /** Returns this with so few rows per blocklet that rows of about this size do not end one early. */
    FilePlan forRowsOf(long rowBytes) {
        long zones = Math.max(1, BLOCKLET_BYTES * 3 / 4 / Math.max(1, rowBytes) / Zones.ZONE_ROWS);
        int rows = (int) Math.min(blockletRows, zones * Zones.ZONE_ROWS);
        return new FilePlan(schema, sortKey, indexes, groups, rows, metadata, tableMember, shortLived);
    }

    private static int[] bindGroups(Schema schema, List<List<String>> groups) {
        StoredColumns columns = new StoredColumns(schema);
        int[] leaders = new int[columns.size()];
        Arrays.fill(leaders, -1);
        BitSet named = new BitSet();
        for (List<String> group : groups) {
            int[] members = group.stream()
                    .mapToInt(schema::positionOf)
                    .flatMap(columns::subtree)
                    .filter(column -> columns.list(column) == StoredColumns.NO_LIST)
                    .sorted()
                    .toArray();
            if (members.length == 0) {
                throw new StaffaException("A column group needs at least one column");
            }
            for (int member : members) {
                if (named.get(member)) {
                    throw new StaffaException("Column \"" + schema.field(member).name()
                            + "\" is named twice in column groups, and can be in one group only");
                }
                named.set(member);
                // A flat column alone is read with one call as it is.
                leaders[member] =
                        members.length > 1 || schema.field(member).type().kind().isList() ? members[0] : -1;
            }
        }
        return leaders;
    }
}
