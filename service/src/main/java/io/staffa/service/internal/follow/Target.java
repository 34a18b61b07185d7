package io.staffa.service.internal.follow;

import io.staffa.format.Field;
import io.staffa.format.IndexSpec;
import io.staffa.format.Schema;
import io.staffa.format.SortColumn;
import io.staffa.format.StaffaException;
import io.staffa.format.TypeKind;
import io.staffa.service.internal.tables.PrimaryKey;
import io.staffa.table.Snapshot;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.TableLocation;
import io.staffa.table.TableOptions;
import io.staffa.writer.WriterOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** The table that a follower writes. */
final class Target {
    /** A steady feed writes each row many times over, and every copy stays this long. */
    private static final Duration RETENTION = Duration.ofMinutes(1);

    private final FollowSettings settings;

    /** What the table was at one version. */
    record State(Bookmark bookmark, Schema schema, List<String> key, TableOptions options) {}

    Target(FollowSettings settings) {
        this.settings = settings;
    }

    /** Returns its location in one spelling, whatever the working folder. */
    String absoluteLocation() {
        String location = settings.location();
        return location.contains(":/")
                ? location.replaceAll("/+$", "")
                : Path.of(location).toAbsolutePath().normalize().toString();
    }

    TableEditor editor() {
        return editor(WriterOptions.defaults());
    }

    TableEditor editor(WriterOptions resources) {
        return TableEditor.at(settings.storage(), settings.location(), resources);
    }

    Table open() {
        return Table.open(settings.storage(), settings.location());
    }

    /** Returns nothing if there is no table yet, and refuses whatever a follower did not write. */
    Optional<State> state() {
        if (!new TableLocation(settings.storage(), settings.location()).holdsData()) {
            return Optional.empty();
        }
        try (Table table = open()) {
            Bookmark bookmark = Bookmark.of(table)
                    .orElseThrow(() -> new StaffaException(settings.location()
                            + " was not made by a follower, and is never replaced by one. Choose another name"));
            Snapshot snapshot = table.snapshot().orElseThrow();
            return Optional.of(new State(bookmark, table.schema(), PrimaryKey.recorded(snapshot), snapshot.options()));
        }
    }

    /** Returns the layout for a snapshot. The table keeps the one that it has, as long as that suits the columns. */
    TableOptions optionsFor(Schema schema, List<String> key, Optional<State> old) {
        if (old.isEmpty()) {
            return newOptions(schema, key, RETENTION);
        }
        TableOptions kept = old.get().options();
        try {
            if (old.get().key().equals(key) && placeIn(old.get().schema()).equals(placeIn(schema))) {
                // A table records its number of files only if they are buckets.
                int files = settings.options().files();
                TableOptions bound = kept.boundTo(schema);
                return bound.files() == 0 && files > 0 ? bound.files(files) : bound;
            }
        } catch (StaffaException namesLostColumn) {
            // The command's own options are next best.
        }
        return newOptions(schema, key, kept.retention().orElse(RETENTION));
    }

    private TableOptions newOptions(Schema schema, List<String> key, Duration retention) {
        TableOptions given = settings.options();
        WriterOptions layout = given.layout();
        if (layout.sortKey().isEmpty() && layout.spatialOrder().isEmpty() && !layout.autoSort()) {
            Optional<String> place = placeIn(schema);
            layout = place.isPresent()
                    ? layout.sortBy("kd(" + Sql.quoted(place.get()) + ")")
                    : layout.sortBy(key.stream().map(SortColumn::ascending).toList());
        }
        // Every change looks up old rows by their key.
        boolean sortsByKey =
                !layout.sortKey().isEmpty() && layout.sortKey().get(0).name().equalsIgnoreCase(key.get(0));
        for (String column : sortsByKey ? List.<String>of() : key) {
            if (layout.indexes().stream()
                    .noneMatch(index -> index.kind().equals("hash")
                            && index.columns().stream().anyMatch(column::equalsIgnoreCase))) {
                layout = layout.index(new IndexSpec("hash", List.of(column)));
            }
        }
        TableOptions options = given.layout(PrimaryKey.recordedIn(layout, key))
                .retention(given.retention().orElse(retention));
        // Refuses an unknown column before any row is read.
        var unused = options.boundTo(schema);
        return options;
    }

    private static Optional<String> placeIn(Schema schema) {
        return schema.fields().stream()
                .filter(field -> field.type().kind() == TypeKind.GEOMETRY)
                .map(Field::name)
                .findFirst();
    }
}
