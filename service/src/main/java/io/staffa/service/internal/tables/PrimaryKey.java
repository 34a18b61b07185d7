package io.staffa.service.internal.tables;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Field;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.table.Snapshot;
import io.staffa.table.Table;
import io.staffa.writer.WriterOptions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The columns that name a table's rows. A follower records them in the table's metadata, where a node finds them. */
public final class PrimaryKey {
    /** A column's place in the key follows it, from 0. */
    private static final String PREFIX = "staffa.primary-key.";

    private static final String USUAL_NAME = "id";

    private PrimaryKey() {}

    public static WriterOptions recordedIn(WriterOptions layout, List<String> columns) {
        WriterOptions options = layout;
        for (int i = 0; i < columns.size(); i++) {
            options = options.metadata(PREFIX + i, columns.get(i));
        }
        return options;
    }

    /** Returns the recorded columns under their present names, or none if there is no record or one has been dropped. */
    public static List<String> recorded(Snapshot snapshot) {
        Map<String, String> metadata = snapshot.options().layout().metadata();
        List<Optional<String>> names = IntStream.iterate(0, i -> metadata.containsKey(PREFIX + i), i -> i + 1)
                .mapToObj(i -> snapshot.presentNameOf(requireNonNull(metadata.get(PREFIX + i))))
                .toList();
        return names.contains(Optional.empty())
                ? List.of()
                : names.stream().map(Optional::orElseThrow).toList();
    }

    /** Returns the recorded key, or else a column named id, the sort key, or the first column that can be compared. */
    static List<String> of(Table table) {
        List<String> flat = table.schema().fields().stream()
                .filter(field -> !field.type().kind().isNested())
                .map(Field::name)
                .toList();
        return Stream.of(
                        table.snapshot().map(PrimaryKey::recorded).orElse(List.of()),
                        flat.stream().filter(USUAL_NAME::equalsIgnoreCase).toList(),
                        table.sortKey().stream().map(SortColumn::name).toList(),
                        flat.stream().limit(1).toList())
                .filter(key -> !key.isEmpty())
                .findFirst()
                .orElseThrow(() -> new StaffaException("It has no column that could be a key"));
    }
}
