package io.staffa.tools.internal.editing;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.DataType;
import io.staffa.format.StaffaException;
import io.staffa.table.Alteration;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.tools.internal.Retention;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** {@code staffa alter}. */
@Command(
        name = "alter",
        description = "Change a table's columns, layout or retention, without writing its data again.",
        footer =
                "%nThe options apply in the order typed, in one commit. A struct's field is named as in pos.x, and an unusual name takes \"double quotes\".",
        sortOptions = false)
public final class AlterCommand extends EditCommand {
    /** The quotes stay, as they tell a name with a dot from a struct's field. */
    private static final String NAME = "\\s*+((?:\"[^\"]*+\"|[^\\s\"=])++)";

    private static final Pattern RENAMING = Pattern.compile(NAME + "\\s*+=" + NAME + "\\s*+");
    private static final Pattern TYPED = Pattern.compile("(?s)" + NAME + "\\s++(.+)");
    private static final Pattern NOT_NULL = Pattern.compile("(?i)\\sNOT\\s+NULL\\s*$");

    @Option(names = "--rename", paramLabel = "OLD=NEW", description = "Rename a column. Repeatable.")
    List<String> renamed = new ArrayList<>();

    @Option(names = "--drop", paramLabel = "COLUMN", description = "Drop a column, and its indexes. Repeatable.")
    List<String> dropped = new ArrayList<>();

    @Option(
            names = "--add",
            paramLabel = "'COLUMN TYPE'",
            description = "Add a column, which is NULL in the old rows. Repeatable.")
    List<String> added = new ArrayList<>();

    @Option(
            names = "--widen",
            paramLabel = "'COLUMN TYPE'",
            description = "Give a column a type that holds all its values. Repeatable.")
    List<String> widened = new ArrayList<>();

    @Option(
            names = "--sort-by",
            paramLabel = "KEY",
            description = "The sort key of new files, as for import, or '' for none.")
    @Nullable
    String sortKey;

    @Option(
            names = "--partition-by",
            paramLabel = "RULE",
            description = "How new rows are spread over files, as for import, or '' for the default.")
    @Nullable
    String partitioner;

    @Option(names = "--files", paramLabel = "N", description = "With --partition-by 'hash(a)', the number of buckets.")
    @Nullable
    Integer files;

    @Option(
            names = "--retain",
            paramLabel = "TIME",
            converter = Retention.class,
            description = "How long to keep a version once a newer one has come, as in 0s, 30m, 24h or 7d.")
    @Nullable
    Duration retention;

    /** An alteration, what it did in words, and what it leaves to a compaction. */
    private record Step(Alteration alteration, String done, String left) {}

    @Override
    String edit(Location location, TableEditor editor) {
        refuseIf(files != null && partitioner == null, "--files needs --partition-by");
        List<Step> steps = steps();
        refuseIf(steps.isEmpty(), "Give --rename, --drop, --add, --widen, --sort-by, --partition-by or --retain");
        long oldest = retention == null ? 0 : oldestVersion(location);
        editor.alter(steps.stream().map(Step::alteration).toList());
        String left = steps.stream()
                .map(Step::left)
                .filter(work -> !work.isEmpty())
                .distinct()
                .collect(Collectors.joining(" and "));
        return "Altered " + path + ": " + steps.stream().map(Step::done).collect(Collectors.joining("; "))
                + (left.isEmpty() ? ". It needs no compaction" : ". Run staffa compact to " + left)
                + (retention == null ? "" : expired(oldest, oldestVersion(location)));
    }

    private static long oldestVersion(Location location) {
        try (Table table = location.openTable()) {
            return table.history().get(0).number();
        }
    }

    /** A shorter retention costs versions with this very commit. */
    private static String expired(long oldestBefore, long oldestNow) {
        return oldestNow == oldestBefore
                ? ""
                : ". The versions before " + oldestNow + " were past the retention, and are gone";
    }

    /** The fields do not tell in which order different options were typed. */
    private List<Step> steps() {
        Map<String, Iterator<String>> values = new HashMap<>();
        List<Step> steps = new ArrayList<>();
        for (OptionSpec option : spec.commandLine().getParseResult().matchedOptions()) {
            String name = option.longestName();
            String value = values.computeIfAbsent(
                            name, unused -> option.stringValues().iterator())
                    .next();
            try {
                Step step = step(name, value.strip());
                if (step != null) {
                    steps.add(step);
                }
            } catch (StaffaException e) {
                throw new ParameterException(spec.commandLine(), name + ": " + e.getMessage(), e);
            }
        }
        return steps;
    }

    private @Nullable Step step(String option, String value) {
        String rearrange = "give the old files the new layout";
        return switch (option) {
            case "--rename" -> {
                Matcher names = parts(RENAMING, value, "a=b");
                yield new Step(
                        new Alteration.Rename(names.group(1), names.group(2)),
                        "renamed " + names.group(1) + " to " + names.group(2),
                        "");
            }
            case "--drop" ->
                new Step(new Alteration.Drop(value), "dropped " + value, "remove the dropped values from its files");
            case "--add", "--widen" -> {
                Matcher column = parts(TYPED, value, "'a BIGINT'");
                if (NOT_NULL.matcher(value).find()) {
                    throw new StaffaException("a column cannot be made NOT NULL. Give only its type");
                }
                String name = column.group(1);
                DataType type = DataType.parse(column.group(2));
                yield option.equals("--add")
                        ? new Step(new Alteration.Add(name, type), "added " + name + " " + type, "")
                        : new Step(new Alteration.Widen(name, type), "widened " + name + " to " + type, "");
            }
            case "--sort-by" ->
                new Step(
                        new Alteration.SortBy(value),
                        value.isEmpty() ? "removed the sort key" : "set the sort key to " + value,
                        rearrange);
            case "--partition-by" ->
                new Step(
                        new Alteration.PartitionBy(
                                value,
                                files == null
                                        ? 0
                                        : TableOptions.defaults().files(files).files()),
                        "set the partitioner to " + (value.isEmpty() ? "the default" : value),
                        rearrange);
            case "--retain" ->
                new Step(new Alteration.Retain(new Retention().convert(value)), "set the retention to " + value, "");
            default -> null;
        };
    }

    private static Matcher parts(Pattern form, String value, String example) {
        Matcher parts = form.matcher(value);
        if (!parts.matches()) {
            throw new StaffaException("write it as in " + example + ", with an unusual name in \"double quotes\"");
        }
        return parts;
    }
}
