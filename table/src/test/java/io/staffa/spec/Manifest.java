package io.staffa.spec;

import static io.staffa.spec.Cursor.require;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** "Manifests", "Checkpoints", "Patches" and "Marks": what the log says of one version. */
final class Manifest {
    private static final List<String> CHECKPOINT_COLUMNS = List.of(
            "name",
            "bytes",
            "fingerprint",
            "rows",
            "blocklets",
            "zones",
            "layout",
            "bucket",
            "first_key",
            "last_key",
            "bloom_file",
            "bloom_cuts",
            "deleted",
            "deleted_count",
            "bounds");
    private static final Set<String> KEYS = Set.of(
            "staffa.manifest",
            "version",
            "writer",
            "committed",
            "operation",
            "rows_added",
            "rows_deleted",
            "files",
            "bytes",
            "blocklets",
            "zones",
            "rows",
            "layout",
            "next_id",
            "retention",
            "oldest",
            "last_reset",
            "last_rewrite",
            "migrated");

    final Map<String, String> header;
    final boolean isFormat1;
    final List<Layout> layouts = new ArrayList<>();
    final NavigableMap<Integer, Entry> slots = new TreeMap<>();
    final Map<String, String> marks = new TreeMap<>();
    final Set<String> features = new TreeSet<>();

    /** The layout that a checkpoint's bounds are in. */
    Layout checkpointLayout;

    private final Path folder;
    private int leastFreeSlot;

    /** The fields have the names and classes of a checkpoint's columns. A patch has {@code statistics} for {@code bounds}. */
    record Entry(Map<String, Object> fields, RoaringBitmap deleted) {
        Object get(String name) {
            return fields.get(name);
        }
    }

    Manifest(Path folder, long version) throws IOException {
        this.folder = folder;
        SpecFile file = new SpecFile(folder.resolve(String.format(Locale.ROOT, "_staffa/%019d.manifest", version)));
        header = file.metadata();
        require(Set.of("1", "2").contains(header.get("staffa.manifest")), "the manifest's format is 1 or 2");
        require(number("version") == version, "a manifest is named by its version");
        features.add("format " + header.get("staffa.manifest"));
        isFormat1 = header.get("staffa.manifest").equals("1");
        if (isFormat1) {
            readCheckpoint(file);
            return;
        }
        if (header.containsKey("checkpoint")) {
            features.add("checkpoint");
            readCheckpoint(open(header.get("checkpoint")));
        }
        if (header.containsKey("marks")) {
            readMarks(open(header.get("marks")));
        }
        if (header.containsKey("patches")) {
            String[] names = header.get("patches").split(",", -1);
            features.add(names.length == 1 ? "one patch file" : "several patch files");
            for (String name : names) {
                SpecFile patch = open(name);
                require(patch.metadata().isEmpty(), "a patch file has no metadata");
                apply(patch, "patch file");
            }
        }
        apply(file, "manifest");
        checkHeader();
    }

    long number(String key) {
        require(header.get(key).matches("\\d+"), key + " is a number");
        return Long.parseLong(header.get(key));
    }

    Layout layout() {
        return layouts.get((int) number("layout"));
    }

    /** Opens a file of the data folder. */
    SpecFile open(String name) throws IOException {
        require(name.matches("[0-9A-Za-z][0-9A-Za-z._-]*"), "a name stays in the data folder");
        SpecFile file = new SpecFile(folder.resolve("data").resolve(name));
        require(file.member, "a table's file says that it is one");
        return file;
    }

    private void checkHeader() {
        Set<String> keys = new TreeSet<>(header.keySet());
        keys.removeAll(Set.of("checkpoint", "patches", "marks", "last_restore"));
        require(keys.equals(KEYS), "a manifest has its keys");
        require(
                layouts.stream()
                        .flatMap(layout -> layout.ids().values().stream())
                        .allMatch(id -> id >= 0 && id < number("next_id")),
                "next_id is above every id");
        require(
                number("oldest") <= number("version")
                        && number("last_reset") <= number("last_rewrite")
                        && number("last_rewrite") <= number("version"),
                "a manifest looks only back");
        if (header.get("operation").equals("restore")) {
            features.add("restore");
            require(number("last_reset") == number("version"), "a restore is a reset");
        }
        if (number("migrated") > 0) {
            features.add("migrated");
        }
    }

    private void readCheckpoint(SpecFile file) {
        require(List.copyOf(file.schema.keySet()).equals(CHECKPOINT_COLUMNS), "a checkpoint has its columns");
        while (file.metadata().containsKey(layouts.size() + ".schema")) {
            String prefix = layouts.size() + ".";
            Map<String, String> text = new HashMap<>();
            file.metadata().forEach((key, value) -> {
                if (key.startsWith(prefix)) {
                    text.put(key.substring(prefix.length()), value);
                }
            });
            layouts.add(Layout.of(text, !isFormat1));
        }
        checkpointLayout = layouts.get(Integer.parseInt(file.metadata().get("layout")));
        for (List<Object> row : file.rows()) {
            Map<String, Object> fields = file.named(row);
            RoaringBitmap deleted = bitmap((byte[]) fields.get("deleted"));
            require(fields.get("deleted_count").equals(deleted.getCardinality()), "the count of deleted rows is true");
            if (!deleted.isEmpty()) {
                features.add("deleted rows in a checkpoint");
            }
            slots.put(leastFreeSlot++, new Entry(fields, deleted));
        }
    }

    private void readMarks(SpecFile file) {
        features.add("marks file");
        require(List.copyOf(file.schema.keySet()).equals(List.of("name", "value")), "a marks file has its columns");
        List<Object> names = file.values.get(0);
        for (int row = 0; row < names.size(); row++) {
            require(row == 0 || Stored.ORDER.compare(names.get(row - 1), names.get(row)) < 0, "marks are sorted");
            mark((String) file.rows().get(row).get(0), (String)
                    file.rows().get(row).get(1));
        }
    }

    private void mark(String name, String value) {
        require(name.startsWith("mark:") || (name.startsWith("load:") && value.matches("\\d+")), "a mark has a kind");
        marks.put(name, value);
    }

    private void apply(SpecFile file, String place) {
        require(
                file.schema.equals(Map.of("patch", Type.flat("BINARY")))
                        && file.rows().size() == 1,
                "a patch is one value");
        Cursor in = new Cursor((byte[]) file.rows().get(0).get(0));
        int firstNew = leastFreeSlot;
        for (int left = count(in, "layouts in a " + place); left > 0; left--) {
            Map<String, String> text = new HashMap<>();
            for (int keys = in.count(); keys > 0; keys--) {
                text.put(in.string(), in.string());
            }
            layouts.add(Layout.of(text, true));
        }
        for (int left = count(in, "added files in a " + place); left > 0; left--) {
            int slot = slotAfter(leastFreeSlot - 1, in);
            leastFreeSlot = slot + 1;
            slots.put(slot, new Entry(readEntry(in), new RoaringBitmap()));
        }
        for (int left = count(in, "removed files in a " + place), slot = -1; left > 0; left--) {
            slot = slotAfter(slot, in);
            require(slot < firstNew && slots.remove(slot) != null, "a removed file was there before the patch");
        }
        for (int left = count(in, "deleted rows in a " + place), slot = -1; left > 0; left--) {
            slot = slotAfter(slot, in);
            require(slots.containsKey(slot), "rows are deleted from a file that is there");
            RoaringBitmap more = bitmap(in.sized());
            require(!RoaringBitmap.intersects(slots.get(slot).deleted, more), "no row is deleted twice");
            slots.get(slot).deleted.or(more);
        }
        for (int left = count(in, "marks in a " + place); left > 0; left--) {
            mark(in.string(), in.string());
        }
        in.requireEnd();
    }

    private int count(Cursor in, String feature) {
        int count = in.count();
        if (count > 0) {
            features.add(feature);
        }
        return count;
    }

    private static int slotAfter(int last, Cursor in) {
        int slot = in.count();
        require(slot > last, "slots ascend");
        return slot;
    }

    private static Map<String, Object> readEntry(Cursor in) {
        Map<String, Object> fields = new HashMap<>();
        fields.put("name", in.string());
        fields.put("fingerprint", in.varint());
        fields.put("rows", in.count());
        fields.put("bytes", in.varint());
        List.of("blocklets", "zones", "layout", "bucket").forEach(name -> fields.put(name, in.count()));
        fields.put("first_key", in.sized());
        fields.put("last_key", in.sized());
        String blooms = in.string();
        List<Long> cuts = list(in, in::varint);
        fields.put("bloom_file", blooms.isEmpty() ? null : blooms);
        fields.put("bloom_cuts", cuts.isEmpty() ? null : cuts);
        fields.put("statistics", list(in, in::sized));
        return fields;
    }

    private static <T> List<T> list(Cursor in, Supplier<T> item) {
        return Stream.generate(item).limit(in.count()).toList();
    }

    private static RoaringBitmap bitmap(byte[] bytes) {
        RoaringBitmap rows = new RoaringBitmap();
        if (bytes.length > 0) {
            try {
                rows.deserialize(ByteBuffer.wrap(bytes));
            } catch (IOException e) {
                throw new IllegalStateException("Breaks the format: deleted rows are a Roaring bitmap", e);
            }
        }
        return rows;
    }
}
