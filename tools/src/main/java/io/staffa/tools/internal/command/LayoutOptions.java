package io.staffa.tools.internal.command;

import io.staffa.format.IndexSpec;
import io.staffa.format.StaffaException;
import io.staffa.table.TableOptions;
import io.staffa.tools.internal.Retention;
import io.staffa.writer.WriterOptions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options of an import that say how rows are laid out, and how long a table keeps them. */
public final class LayoutOptions {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Option(
            names = "--sort-by",
            paramLabel = "KEY",
            description = {
                "The sort key, as in 'a, b DESC', or auto.",
                "'kd(p)', 'str(p)', 'hilbert(p)' and 'zorder(p)' keep near rows together, by a geometry or by several numbers."
            })
    @Nullable
    String sortKey;

    @Option(
            names = "--index",
            paramLabel = "KIND:COLUMN",
            description = {
                "An index of kind inverted, bloom, hash, treemap, treap, rtree or quadtree, as in hash:a. Repeatable.",
                "treap:a,b finds the top rows by b within a range of a.",
                "rtree and quadtree take a geometry, or numbers as in rtree:a,b."
            })
    List<String> indexes = new ArrayList<>();

    @Option(
            names = "--column-group",
            paramLabel = "COLUMNS",
            description = {"Columns to store together, row by row.", "Such as a,b,c. Repeatable."})
    List<String> columnGroups = new ArrayList<>();

    @Option(names = "--blocklet-rows", paramLabel = "N", description = "The rows in a blocklet; 131072 by default.")
    @Nullable
    Integer blockletRows;

    @Option(
            names = "--partition-by",
            paramLabel = "RULE",
            description = {
                "How a table's rows are spread over files.",
                "By value: 'hash(a)' or 'range(a)'.",
                "By place: 'kd(p)', 'str(p)' or 'quadtree(p)'.",
                "By default, a range on the sort key, or kd on a spatial order."
            })
    @Nullable
    String partitioner;

    @Option(
            names = "--files",
            paramLabel = "N",
            description = "The files of a new table. By default their size decides.")
    @Nullable
    Integer files;

    @Option(
            names = "--retain",
            paramLabel = "TIME",
            converter = Retention.class,
            description =
                    "How long a new or overwritten table keeps its old versions, as in 0s, 24h or 30d. A new one keeps them for 7d by default, and a follower's for 1m.")
    @Nullable
    Duration retention;

    boolean needsTable() {
        return partitioner != null || files != null || retention != null;
    }

    WriterOptions forFile() {
        WriterOptions options = with(WriterOptions.defaults(), "--sort-by", sortKey, WriterOptions::sortBy);
        for (String index : indexes) {
            options = with(options, "--index", index, WriterOptions::index);
        }
        for (String group : columnGroups) {
            options = with(options, "--column-group", group, WriterOptions::columnGroup);
        }
        return with(options, "--blocklet-rows", blockletRows, WriterOptions::blockletRows);
    }

    public TableOptions forTable() {
        TableOptions options = TableOptions.defaults().layout(forFile());
        options = with(options, "--partition-by", partitioner, TableOptions::partitionBy);
        options = with(options, "--retain", retention, TableOptions::retention);
        return with(options, "--files", files, TableOptions::files);
    }

    /** Refuses any option that an append, which writes files as its table does, would not follow. */
    void requireSameAs(TableOptions table, String name) {
        requireSame(table, name, "write the table anew with --overwrite");
    }

    /** Refuses any option that a follower would not follow. Its snapshots take the number of files, unless those are buckets. */
    public void requireFollowable(TableOptions table, String name) {
        requireSame(files != null && table.files() == 0 ? table.files(files) : table, name, "follow into a new table");
    }

    private void requireSame(TableOptions table, String name, String remedy) {
        Duration kept = table.retention().orElseThrow();
        if (retention != null && !retention.equals(kept)) {
            throw new StaffaException("The retention of " + name + " is " + Retention.text(kept)
                    + ", which new rows do not change. Leave --retain out, or give it to staffa alter");
        }
        String difference = differenceFrom(table);
        if (difference != null) {
            throw new StaffaException("New rows are laid out as the table " + name + " is, which differs from "
                    + difference + ". Leave the option out, or " + remedy);
        }
    }

    private @Nullable String differenceFrom(TableOptions table) {
        TableOptions given = forTable();
        WriterOptions asked = given.layout();
        WriterOptions kept = table.layout();
        String key = text(kept.sortKey());
        String order = kept.spatialOrder().orElse(key);
        String askedOrder = asked.spatialOrder().orElse(text(asked.sortKey()));
        if (sortKey != null && (asked.autoSort() ? key.isEmpty() : !order.equalsIgnoreCase(askedOrder))) {
            return difference("--sort-by", order) + " (staffa alter changes it)";
        }
        if (!includes(kept.indexes(), asked.indexes().stream().flatMap(LayoutOptions::parts))) {
            return difference("--index", text(kept.indexes())) + " (staffa index adds one)";
        }
        if (!includes(kept.columnGroups(), asked.columnGroups().stream())) {
            return difference("--column-group", text(kept.columnGroups()));
        }
        if (blockletRows != null && blockletRows != kept.blockletRows()) {
            return difference("--blocklet-rows", String.valueOf(kept.blockletRows()));
        }
        String rule = table.partitioner()
                .or(() -> kept.spatialOrder().map(spatial -> "kd" + spatial.substring(spatial.indexOf('('))))
                .orElse(key.isEmpty() ? "" : "range(" + key + ")");
        if (!given.partitioner().orElse(rule).equalsIgnoreCase(rule)) {
            return difference("--partition-by", rule) + " (staffa alter changes it)";
        }
        if (files != null && files != table.files()) {
            return "--files: it has " + (table.files() == 0 ? "no fixed number" : table.files() + " buckets");
        }
        return null;
    }

    /** A table lists an index for each column, except for the kinds whose columns make one index together. */
    private static Stream<IndexSpec> parts(IndexSpec index) {
        return Set.of("treap", "rtree", "quadtree").contains(index.kind())
                ? Stream.of(index)
                : index.columns().stream().map(column -> new IndexSpec(index.kind(), List.of(column)));
    }

    private static boolean includes(List<?> kept, Stream<?> asked) {
        return asked.allMatch(one -> kept.stream().map(Object::toString).anyMatch(one.toString()::equalsIgnoreCase));
    }

    private static String difference(String option, String kept) {
        return option + ": it has " + (kept.isEmpty() ? "none" : kept);
    }

    private static String text(List<?> items) {
        return items.stream().map(Object::toString).collect(Collectors.joining(", "));
    }

    /** Sets an option if it is given, and makes a value that cannot be parsed a matter of wrong usage. */
    private <O, V> O with(O options, String name, @Nullable V value, BiFunction<O, V, O> setter) {
        try {
            return value == null ? options : setter.apply(options, value);
        } catch (StaffaException e) {
            throw new ParameterException(spec.commandLine(), name + ": " + e.getMessage(), e);
        }
    }
}
