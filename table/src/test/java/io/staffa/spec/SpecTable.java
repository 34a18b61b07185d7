package io.staffa.spec;

import static io.staffa.spec.Cursor.require;

import io.staffa.spec.Manifest.Entry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.roaringbitmap.RoaringBitmap;

/** "Tables": reads one version, and checks its log against its files. */
public final class SpecTable {
    private final Manifest manifest;
    private final Layout table;
    private final List<List<Object>> rows = new ArrayList<>();
    private final Set<String> features;

    /** Reads the newest version. */
    public SpecTable(Path folder) throws IOException {
        this(folder, Collections.max(versions(folder)));
    }

    public SpecTable(Path folder, long version) throws IOException {
        manifest = new Manifest(folder, version);
        table = manifest.layout();
        features = manifest.features;
        for (Entry entry : manifest.slots.values()) {
            readFile(entry);
        }
        if (!manifest.isFormat1) {
            checkSums();
            require(manifest.number("oldest") <= versions(folder).get(0), "no manifest is left below the oldest");
        }
    }

    /** Returns the versions that are kept, oldest first. */
    public static List<Long> versions(Path folder) throws IOException {
        try (Stream<Path> log = Files.list(folder.resolve("_staffa"))) {
            List<Long> versions = log.map(path -> path.getFileName().toString())
                    .filter(name -> name.matches("\\d{19}\\.manifest"))
                    .map(name -> Long.valueOf(name.substring(0, 19)))
                    .sorted()
                    .toList();
            require(
                    versions.get(versions.size() - 1) - versions.get(0) == versions.size() - 1,
                    "kept versions are consecutive");
            return versions;
        }
    }

    /** "Notes": returns the version in the hint. */
    public static long hint(Path folder) throws IOException {
        Cursor note = new Cursor(Files.readAllBytes(folder.resolve("_staffa/newest")));
        byte[] content = note.take(16);
        CRC32C checksum = new CRC32C();
        checksum.update(content);
        require(checksum.getValue() == note.u32(), "a block ends with its checksum");
        note.requireEnd();
        return Cursor.bits(content, 0, 64);
    }

    /** Returns the rows that are not deleted, in the order of a scan. */
    public List<List<Object>> rows() {
        return rows;
    }

    /** Returns the marks, whose names start with their kinds. */
    public Map<String, String> marks() {
        return manifest.marks;
    }

    /** Returns the parts of the format that the version uses. */
    public Set<String> features() {
        return features;
    }

    private void checkSums() {
        require(manifest.number("files") == manifest.slots.size(), "the count of files is true");
        require(manifest.number("rows") == rows.size(), "the count of rows is true");
        for (String key : List.of("bytes", "blocklets", "zones")) {
            long sum = manifest.slots.values().stream()
                    .mapToLong(entry -> ((Number) entry.get(key)).longValue())
                    .sum();
            require(manifest.number(key) == sum, "the sum of " + key + " is true");
        }
    }

    private void readFile(Entry entry) throws IOException {
        SpecFile file = manifest.open((String) entry.get("name"));
        Layout layout = manifest.layouts.get((Integer) entry.get("layout"));
        features.addAll(file.features());
        require(
                file.columns.toString().equals(Column.listOf(layout.schema()).toString())
                        && file.schema.equals(layout.schema()),
                "a file has its layout's schema");
        noteDifferences(layout);
        checkIdentity(entry, file);
        if (entry.get("bounds") instanceof Map<?, ?> bounds) {
            checkBounds(bounds, layout, file);
        } else {
            checkStatistics((List<?>) entry.get("statistics"), file);
        }
        checkBucket(entry, layout, file);
        checkBlooms(entry, layout, file);

        RoaringBitmap deleted = entry.deleted();
        if (!deleted.isEmpty()) {
            features.add("deleted rows");
            require(Integer.toUnsignedLong(deleted.last()) < file.rows().size(), "deleted rows are in the file");
        }
        require(deleted.getCardinality() < file.rows().size(), "a file has a row left");
        Widening widening = new Widening(layout, table);
        for (int row = 0; row < file.rows().size(); row++) {
            if (!deleted.contains(row)) {
                rows.add(widening.row(file.named(file.rows().get(row))));
            }
        }
    }

    /** Notes what has become of a file's columns, so that tests can tell what they have covered. */
    private void noteDifferences(Layout layout) {
        if (!layout.equals(table)) {
            features.add("older layout");
        }
        if (!Objects.equals(layout.text().get("sort_by"), table.text().get("sort_by"))) {
            features.add("older sort key");
        }
        Map<List<String>, Type> types = new HashMap<>();
        Column.listOf(layout.schema()).forEach(column -> types.put(column.path(), column.type()));
        for (Column column : Column.listOf(table.schema())) {
            List<String> path = column.path();
            List<String> source = table.sourceIn(layout, path);
            if (table.isUntyped(path)) {
                note("untyped", path);
            } else if (source == null) {
                note(layout.isUntyped(path) ? "typed" : types.containsKey(path) ? "added again" : "added", path);
            } else {
                if (!Layout.last(source).equals(Layout.last(path))) {
                    note("renamed", path);
                }
                if (!types.get(source).own().equals(column.type().own())) {
                    note("widened", path);
                }
            }
        }
        layout.ids().forEach((path, id) -> {
            if (id != 0 && !table.ids().containsValue(id)) {
                note("dropped", path);
            }
        });
    }

    private void note(String change, List<String> path) {
        features.add((path.size() == 1 ? "column " : "field ") + change);
    }

    private static void checkIdentity(Entry entry, SpecFile file) {
        Map.of(
                        "bytes",
                        file.bytes,
                        "fingerprint",
                        file.fingerprint,
                        "rows",
                        file.rows().size(),
                        "blocklets",
                        file.blocklets.size(),
                        "zones",
                        file.blocklets.stream()
                                .mapToInt(SpecFile.Blocklet::zones)
                                .sum(),
                        "first_key",
                        file.key.of(0),
                        "last_key",
                        file.key.of(file.rows().size() - 1))
                .forEach((name, actual) ->
                        require(Objects.deepEquals(entry.get(name), actual), name + " is as in the file"));
    }

    private static void checkStatistics(List<?> stated, SpecFile file) {
        long count =
                file.columns.stream().filter(column -> column.list() == null).count();
        require(
                Arrays.deepEquals(
                        stated.toArray(),
                        file.footerStatistics.subList(0, (int) count).toArray()),
                "an entry's statistics are its footer's");
    }

    private void checkBounds(Map<?, ?> bounds, Layout layout, SpecFile file) {
        Layout checkpoint = manifest.checkpointLayout;
        Iterator<?> fields = bounds.values().iterator();
        for (Column column : Column.listOf(checkpoint.schema())) {
            if (column.list() != null) {
                continue;
            }
            Map<?, ?> stated = (Map<?, ?>) fields.next();
            List<String> source = checkpoint.sourceIn(layout, column.path());
            if (checkpoint.isUntyped(column.path())) {
                require(
                        stated == null
                                || stated.get("nulls").equals((long) file.rows().size()),
                        "an untyped column has only NULLs");
                continue;
            }
            require((stated == null) == (source == null), "bounds are NULL where the file lacks " + column);
            if (source != null) {
                Column own = find(file, source);
                checkBounds(stated, column.type().own(), own.type().own(), file.values.get(own.position()));
            }
        }
        require(!fields.hasNext(), "bounds have a field for each column");
    }

    private static void checkBounds(Map<?, ?> stated, Type tableType, Type fileType, List<Object> values) {
        List<Object> sorted =
                values.stream().filter(Objects::nonNull).sorted(Stored.ORDER).toList();
        require(
                ((Number) stated.get("nulls")).intValue() == values.size() - sorted.size(),
                "a file's null count is true");
        if (sorted.isEmpty()) {
            return;
        }
        Object least = sorted.get(0);
        Object greatest = sorted.get(sorted.size() - 1);
        if (fileType.is("STRING") || fileType.is("BINARY")) {
            require(Stored.ORDER.compare(stated.get("min"), least) <= 0, "a file's lower bound is true");
            require(Stored.ORDER.compare(stated.get("max"), greatest) >= 0, "a file's upper bound is true");
        } else {
            require(
                    stated.get("min").equals(Widening.widen(Stored.value(fileType, least), tableType)),
                    "a file's minimum is true");
            require(
                    stated.get("max").equals(Widening.widen(Stored.value(fileType, greatest), tableType)),
                    "a file's maximum is true");
        }
    }

    private void checkBucket(Entry entry, Layout layout, SpecFile file) {
        String partitioner = layout.text().getOrDefault("partition_by", "default");
        features.add("partitioner " + partitioner.replaceAll("\\(.*", ""));
        if (!partitioner.startsWith("hash(")) {
            require(entry.get("bucket").equals(0), "only hash has buckets");
            return;
        }
        int buckets = Integer.parseInt(layout.text().get("buckets"));
        List<Column> columns = LayoutText.columns(partitioner).stream()
                .map(name -> find(file, name))
                .toList();
        for (int row = 0; row < file.rows().size(); row++) {
            long hash = 0;
            for (Column column : columns) {
                Object value = file.values.get(column.position()).get(row);
                hash = Hashes.mix(hash + (value == null ? 1 : Hashes.hash(column.type(), value)));
            }
            require(entry.get("bucket").equals(Math.floorMod(hash, buckets)), "a row lies in its bucket");
        }
    }

    private void checkBlooms(Entry entry, Layout layout, SpecFile file) throws IOException {
        List<Column> indexed = new ArrayList<>();
        for (int index = 0; layout.text().containsKey("index." + index); index++) {
            String text = layout.text().get("index." + index);
            if (text.startsWith("bloom:")) {
                LayoutText.columns(text).forEach(column -> indexed.add(find(file, column)));
            }
        }
        List<?> cuts = (List<?>) entry.get("bloom_cuts");
        if (!(entry.get("bloom_file") instanceof String name)) {
            require(indexed.isEmpty() && cuts == null, "a file has a filter for each bloom index");
            return;
        }
        features.add("file of Bloom filters");
        require(indexed.size() == cuts.size() - 1, "a file has a filter for each bloom index");
        List<Object> words = manifest.open(name).values.get(0);
        for (int filter = 0; filter < indexed.size(); filter++) {
            Column column = indexed.get(filter);
            Hashes.checkBloom(
                    words.subList(((Long) cuts.get(filter)).intValue(), ((Long) cuts.get(filter + 1)).intValue()),
                    column.type(),
                    file.values.get(column.position()));
        }
    }

    private static Column find(SpecFile file, String fullName) {
        Column whole = find(file, List.of(fullName));
        return whole != null ? whole : find(file, LayoutText.path(fullName));
    }

    private static Column find(SpecFile file, List<String> path) {
        List<String> wanted = path.stream().map(Widening::fold).toList();
        return file.columns.stream()
                .filter(column ->
                        column.path().stream().map(Widening::fold).toList().equals(wanted))
                .findFirst()
                .orElse(null);
    }
}
