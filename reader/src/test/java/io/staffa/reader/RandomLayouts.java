package io.staffa.reader;

import io.staffa.format.Batch;
import io.staffa.format.IndexSpec;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.testdata.RandomData;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.util.ArrayList;
import java.util.List;

/** Random ways to lay a dataset out, and to hand it to a writer. */
final class RandomLayouts {
    /** The kinds that cover any one column. */
    static final List<String> INDEX_KINDS = List.of("inverted", "bloom", "hash", "treemap", "treap");

    private RandomLayouts() {}

    static int blockletRows(Dice dice) {
        return switch (dice.below(8)) {
            case 0 -> dice.magnitude(100);
            case 1, 2 -> 1024 * dice.between(1, 4) + dice.between(-1, 1);
            case 3, 4 -> dice.between(100, 6000);
            default -> WriterOptions.defaults().blockletRows();
        };
    }

    static List<SortColumn> order(Dice dice, List<String> columns) {
        return dice.some(columns, dice.magnitude(5)).stream()
                .map(name -> new SortColumn(name, dice.oneIn(3)))
                .toList();
    }

    /** Returns the options that decide a file's bytes. */
    static WriterOptions layout(Dice dice, Schema schema, int blockletRows) {
        WriterOptions options = WriterOptions.defaults().blockletRows(blockletRows);
        Schema flat = RandomData.flat(schema);
        options = switch (dice.below(8)) {
            case 0, 1, 2 -> options;
            case 3 -> options.sortBy("auto");
            default -> options.sortBy(order(dice, flat.names()));
        };
        for (String column : dice.some(flat.names(), dice.oneOf(0, 1, 2, flat.size()))) {
            for (IndexSpec index : dice.some(indexesOn(dice, flat, column), dice.oneOf(1, 1, 1, 2, 3))) {
                options = options.index(index);
            }
        }
        return dice.oneIn(3)
                ? withGroups(dice, flat.equals(schema) || dice.oneIn(4) ? flat : schema, options)
                : options;
    }

    private static List<IndexSpec> indexesOn(Dice dice, Schema schema, String column) {
        List<IndexSpec> indexes = new ArrayList<>();
        INDEX_KINDS.forEach(kind -> indexes.add(new IndexSpec(kind, List.of(column))));
        List<String> others =
                schema.names().stream().filter(name -> !name.equals(column)).toList();
        dice.some(others, 2).forEach(rank -> indexes.add(new IndexSpec("treap", List.of(column, rank))));
        return indexes;
    }

    private static WriterOptions withGroups(Dice dice, Schema schema, WriterOptions layout) {
        WriterOptions options = layout;
        List<String> free = dice.some(schema.names(), schema.size());
        do {
            int size = dice.oneOf(free.size(), dice.between(1, free.size()), dice.between(1, free.size()));
            options = options.columnGroup(free.subList(0, size));
            free = free.subList(size, free.size());
        } while (!free.isEmpty() && dice.oneIn(2));
        return options;
    }

    /** Adds the options that must not change a file's bytes. */
    static WriterOptions resources(Dice dice, WriterOptions layout) {
        return layout.threads(dice.oneOf(1, 1, 2, 5))
                .memoryBudget(dice.oneOf(1L, 1000L * dice.magnitude(1000), layout.memoryBudget()));
    }

    /** Returns the rows as they are, in key order, or in key order at first and then not. */
    static Dataset inputOrder(Dice dice, Dataset data, List<SortColumn> key) {
        int rows = data.rowCount();
        int sorted = dice.oneOf(0, 0, 0, rows, Math.max(0, rows - 1), dice.between(0, rows));
        return data.slice(0, sorted).sortBy(key).concat(data.slice(sorted, rows));
    }

    /** Writes single rows, batches of odd sizes, or both. The batch is reused, as a writer must copy it. */
    static void feed(Dice dice, Dataset data, StaffaWriter writer) {
        int rowsInFour = dice.oneOf(0, 0, 1, 4);
        int largest = dice.oneOf(7, 1500, data.rowCount() + 1);
        Batch batch = new Batch(data.schema());
        for (int from = 0; from < data.rowCount(); ) {
            Dataset piece = data.slice(from, (long) from + dice.between(0, largest));
            if (dice.below(4) < rowsInFour) {
                piece.rows().forEach(row -> writer.writeRow(row.toArray()));
            } else {
                batch.clear();
                piece.rows().forEach(row -> batch.appendRow(row.toArray()));
                writer.write(batch);
            }
            from += piece.rowCount();
        }
    }

    static String describe(WriterOptions options) {
        return "sorted by %s, indexes %s, groups %s, %d rows per blocklet, %d threads, %d bytes of memory"
                .formatted(
                        options.autoSort() ? "auto" : options.sortKey(),
                        options.indexes(),
                        options.columnGroups(),
                        options.blockletRows(),
                        options.threads(),
                        options.memoryBudget());
    }
}
