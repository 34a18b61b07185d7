package io.staffa.spec;

import static io.staffa.spec.Cursor.require;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.roaringbitmap.RoaringBitmap;

/** "Tables": reads the newest snapshot, and checks its manifest against its files. */
public final class SpecTable {
    private final Path data;
    private final Map<String, String> metadata;
    private final Map<String, Type> schema;
    private final List<List<Object>> rows = new ArrayList<>();
    private final Set<String> features = new TreeSet<>();

    public SpecTable(Path folder) throws IOException {
        data = folder.resolve("data");
        Path newest;
        try (Stream<Path> log = Files.list(folder.resolve("_staffa"))) {
            newest = log.filter(path -> path.getFileName().toString().matches("\\d{19}\\.manifest"))
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
        }
        SpecFile manifest = new SpecFile(newest);
        metadata = manifest.metadata();
        require(metadata.get("staffa.manifest").equals("1"), "the manifest's format is 1");
        require(
                newest.getFileName().toString().matches("0*" + metadata.get("version") + "\\.manifest"),
                "a manifest is named by its version");
        schema = LayoutText.schema(metadata.get(metadata.get("layout") + ".schema"));
        for (List<Object> entry : manifest.rows()) {
            readFile(named(manifest, entry));
        }
    }

    /** Returns the rows that are not deleted, in the order of a scan. */
    public List<List<Object>> rows() {
        return rows;
    }

    /** Returns the parts of the format that the snapshot uses. */
    public Set<String> features() {
        return features;
    }

    private static Map<String, Object> named(SpecFile file, List<Object> row) {
        Map<String, Object> named = new HashMap<>();
        file.schema.keySet().forEach(name -> named.put(name, row.get(named.size())));
        return named;
    }

    private void readFile(Map<String, Object> entry) throws IOException {
        SpecFile file = new SpecFile(data.resolve((String) entry.get("name")));
        features.addAll(file.features());
        if (!entry.get("layout").toString().equals(metadata.get("layout"))) {
            features.add("older layout");
        }
        checkIdentity(entry, file);
        checkBounds((Map<?, ?>) entry.get("bounds"), file);
        checkBucket(entry, file);
        checkBlooms(entry, file);

        RoaringBitmap deleted = new RoaringBitmap();
        if (entry.get("deleted") instanceof byte[] bitmap && bitmap.length > 0) {
            features.add("deleted rows");
            deleted.deserialize(ByteBuffer.wrap(bitmap));
        }
        require(entry.get("deleted_count").equals(deleted.getCardinality()), "the count of deleted rows is true");
        for (int row = 0; row < file.rows().size(); row++) {
            if (!deleted.contains(row)) {
                rows.add(new ArrayList<>(Widening.fields(named(file, file.rows().get(row)), schema)
                        .values()));
            }
        }
    }

    private static void checkIdentity(Map<String, Object> entry, SpecFile file) {
        require(file.member, "a table's file says that it is one");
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

    private void checkBounds(Map<?, ?> bounds, SpecFile file) {
        Iterator<?> fields = bounds.values().iterator();
        for (Column column : Column.listOf(schema)) {
            if (column.list() != null) {
                continue;
            }
            Map<?, ?> stated = (Map<?, ?>) fields.next();
            Column own = find(file, column.path());
            require((stated == null) == (own == null), "bounds are NULL where the file lacks " + column);
            if (own != null) {
                checkBounds(stated, column.type().own(), own.type().own(), file.values.get(own.position()));
            }
        }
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

    private void checkBucket(Map<String, Object> entry, SpecFile file) {
        String partitioner = metadata.getOrDefault(entry.get("layout") + ".partition_by", "default");
        features.add("partitioner " + partitioner.replaceAll("\\(.*", ""));
        if (!partitioner.startsWith("hash(")) {
            require(entry.get("bucket").equals(0), "only hash has buckets");
            return;
        }
        int buckets = Integer.parseInt(metadata.get(entry.get("layout") + ".buckets"));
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

    private void checkBlooms(Map<String, Object> entry, SpecFile file) throws IOException {
        if (!(entry.get("bloom_file") instanceof String name)) {
            return;
        }
        features.add("file of Bloom filters");
        List<Object> words = new SpecFile(data.resolve(name)).values.get(0);
        int[] cuts = ((List<?>) entry.get("bloom_cuts"))
                .stream().mapToInt(cut -> ((Long) cut).intValue()).toArray();
        String prefix = entry.get("layout") + ".index.";
        int filter = 0;
        for (int index = 0; metadata.containsKey(prefix + index); index++) {
            if (metadata.get(prefix + index).startsWith("bloom:")) {
                for (String indexed : LayoutText.columns(metadata.get(prefix + index))) {
                    Column column = find(file, indexed);
                    Hashes.checkBloom(
                            words.subList(cuts[filter], cuts[filter + 1]),
                            column.type(),
                            file.values.get(column.position()));
                    filter++;
                }
            }
        }
        require(filter == cuts.length - 1, "a file has a filter for each bloom index");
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
