package io.staffa.table.internal.log;

import static io.staffa.table.internal.log.LayoutCodec.required;

import io.staffa.format.InvalidFileException;
import io.staffa.format.StaffaException;
import io.staffa.reader.internal.source.Totals;
import io.staffa.table.TableOptions;
import io.staffa.table.Version;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a manifest keeps in its footer's metadata, as text.
 *
 * @param writer the id of the transaction that committed it
 * @param totals sums over the table's files, whose rows leave out those deleted
 * @param layout the number of the table's own layout
 */
public record ManifestHeader(Version version, String writer, Totals totals, int layout, Lineage lineage, Parts parts) {

    public static final String RESTORE = "restore";

    public static final String ERASE = "erase";

    /** The operation of every manifest of format 1. */
    static final String UNKNOWN = "unknown";

    private static final String FORMAT_KEY = "staffa.manifest";
    private static final String FORMAT = "2";

    /**
     * What each version hands on to the next.
     *
     * @param nextId the least column id that has never been given
     * @param oldest a version below which no manifest is left
     * @param lastReset the newest version that replaced or restored the table, after which ids may mean other columns
     * @param lastRestore no version after this is a restore
     * @param lastRewrite the newest version that moved rows to other files, or was a reset
     * @param migrated when the table left format 1, whose versions are kept for the retention from then
     */
    public record Lineage(
            int nextId,
            Duration retention,
            long oldest,
            long lastReset,
            long lastRestore,
            long lastRewrite,
            Instant migrated) {
        static final Lineage FIRST = new Lineage(1, TableOptions.DEFAULT_RETENTION, 1, 0, 0, 0, Instant.EPOCH);
    }

    /** The files of the data folder that hold what the manifest itself does not. */
    record Parts(
            @Nullable String checkpoint,
            List<String> patches,
            @Nullable String marks) {
        /** Each is over twice as large as the next, so there are never nearly so many. */
        private static final int MOST_PATCHES = 64;

        Parts {
            if (patches.size() > MOST_PATCHES || Set.copyOf(patches).size() < patches.size()) {
                throw new StaffaException("it names too many patches, or one twice");
            }
        }

        static final Parts NONE = new Parts(null, List.of(), null);

        static boolean isPart(String name) {
            return Stream.of(Checkpoint.ENDING, ManifestDraft.PATCH_ENDING, Marks.ENDING)
                    .anyMatch(name::endsWith);
        }

        List<String> names() {
            return Stream.concat(Stream.of(checkpoint, marks).filter(Objects::nonNull), patches.stream())
                    .toList();
        }
    }

    public long number() {
        return version.number();
    }

    /** Returns whether a manifest is of format 1, which is a whole checkpoint and has no ids. */
    static boolean isFormat1(Map<String, String> text, String location) {
        String format = text.getOrDefault(FORMAT_KEY, FORMAT);
        if (!format.equals("1") && !format.equals(FORMAT)) {
            throw new InvalidFileException(
                    InvalidFileException.Reason.NEWER,
                    location,
                    "its manifest format is " + format + ", and this release reads up to " + FORMAT,
                    null);
        }
        return format.equals("1");
    }

    /** Format 1 does not say what a commit did, so it may have done anything. */
    static ManifestHeader ofFormat1(Map<String, String> text, Checkpoint whole, Totals totals) {
        long number = number(text, "version");
        return new ManifestHeader(
                new Version(number, time(text, "committed"), UNKNOWN, null, null, totals.rows()),
                required(text, "writer"),
                totals,
                whole.current(),
                new Lineage(
                        whole.layouts().get(whole.current()).columns().ids().size() + 1,
                        TableOptions.DEFAULT_RETENTION,
                        1,
                        number,
                        0,
                        number,
                        Instant.EPOCH),
                Parts.NONE);
    }

    static ManifestHeader read(Map<String, String> text) {
        required(text, FORMAT_KEY);
        long rows = number(text, "rows");
        return new ManifestHeader(
                new Version(
                        number(text, "version"),
                        time(text, "committed"),
                        required(text, "operation"),
                        number(text, "rows_added"),
                        number(text, "rows_deleted"),
                        rows),
                required(text, "writer"),
                new Totals(
                        count(text, "files"),
                        rows,
                        number(text, "bytes"),
                        number(text, "blocklets"),
                        number(text, "zones")),
                count(text, "layout"),
                new Lineage(
                        count(text, "next_id"),
                        Duration.ofMillis(number(text, "retention")),
                        number(text, "oldest"),
                        number(text, "last_reset"),
                        number(text, text.containsKey("last_restore") ? "last_restore" : "last_reset"),
                        number(text, "last_rewrite"),
                        time(text, "migrated")),
                new Parts(
                        text.get("checkpoint"),
                        text.containsKey("patches")
                                ? List.of(required(text, "patches").split(",", -1))
                                : List.of(),
                        text.get("marks")));
    }

    Map<String, String> toText() {
        Map<String, String> text = new TreeMap<>();
        BiConsumer<String, @Nullable Object> out = (key, value) -> {
            if (value != null) {
                text.put(key, value.toString());
            }
        };
        out.accept(FORMAT_KEY, FORMAT);
        out.accept("version", version.number());
        out.accept("committed", version.committed().toEpochMilli());
        out.accept("operation", version.operation());
        out.accept("rows_added", version.rowsAdded());
        out.accept("rows_deleted", version.rowsDeleted());
        out.accept("writer", writer);
        out.accept("files", totals.files());
        out.accept("rows", totals.rows());
        out.accept("bytes", totals.bytes());
        out.accept("blocklets", totals.blocklets());
        out.accept("zones", totals.zones());
        out.accept("layout", layout);
        out.accept("next_id", lineage.nextId);
        out.accept("retention", lineage.retention.toMillis());
        out.accept("oldest", lineage.oldest);
        out.accept("last_reset", lineage.lastReset);
        out.accept("last_restore", lineage.lastRestore == lineage.lastReset ? null : lineage.lastRestore);
        out.accept("last_rewrite", lineage.lastRewrite);
        out.accept("migrated", lineage.migrated.toEpochMilli());
        out.accept("checkpoint", parts.checkpoint);
        out.accept("patches", parts.patches.isEmpty() ? null : String.join(",", parts.patches));
        out.accept("marks", parts.marks);
        return text;
    }

    private static long number(Map<String, String> text, String key) {
        long number = Long.parseLong(required(text, key));
        if (number < 0) {
            throw new StaffaException("its " + key + " is negative");
        }
        return number;
    }

    private static int count(Map<String, String> text, String key) {
        return Math.toIntExact(number(text, key));
    }

    private static Instant time(Map<String, String> text, String key) {
        return Instant.ofEpochMilli(number(text, key));
    }
}
