package io.staffa.tools.fuzz;

import static io.staffa.testdata.Dataset.row;

import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.local.MemoryFile;
import io.staffa.reader.Split;
import io.staffa.reader.StaffaReader;
import io.staffa.table.Alteration;
import io.staffa.table.Table;
import io.staffa.table.TableChange;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.table.internal.log.Log;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One file of a table's log, over data files that are whole. */
final class TableTarget implements Target {
    private static final String ROOT = "table";
    private static final WriterOptions PLAIN = WriterOptions.defaults().threads(1);
    private static final String LOAD = "first";
    private static final String MARK = "position";

    /** The editor gives the file's bytes for an input. */
    private record Seed(MemoryFolder folder, String file, UnaryOperator<byte[]> editor) {}

    private final List<Seed> seeds = Stream.of(withEveryPart(), withShapes(), ofFormat1())
            .flatMap(TableTarget::seedsOf)
            .toList();

    @Override
    public byte[] draw(Dice dice) {
        return Blocks.draw(dice);
    }

    @Override
    public boolean accepts(byte[] input) {
        return verifies(edited(input));
    }

    @Override
    public void save(byte[] input, Path place) throws IOException {
        for (Map.Entry<String, MemoryFile> file : edited(input).files().entrySet()) {
            Path path = place.resolve(Path.of(ROOT).relativize(Path.of(file.getKey())));
            Files.createDirectories(path.getParent());
            Files.write(path, file.getValue().bytes());
        }
    }

    @Override
    public boolean acceptsSaved(Path place) throws IOException {
        return verifies(load(place));
    }

    int seedCount() {
        return seeds.size();
    }

    /** Returns the endings of the files that inputs edit. */
    Set<String> endings() {
        return seeds.stream()
                .map(seed -> seed.file.substring(seed.file.lastIndexOf('.')))
                .collect(Collectors.toSet());
    }

    private MemoryFolder edited(byte[] input) {
        Seed seed = Blocks.choose(seeds, input);
        MemoryFolder folder = emptyFolder();
        seed.folder.files().forEach((name, file) -> put(folder, name, file.bytes()));
        put(folder, seed.file, seed.editor.apply(input));
        return folder;
    }

    /** A patch is compressed in its page, so its own bytes are edited too. */
    private static Stream<Seed> seedsOf(MemoryFolder folder) {
        String manifest = folder.files().floorKey(ROOT + "/_staffa/1");
        List<Seed> seeds = new ArrayList<>();
        folder.files().forEach((name, file) -> {
            if (name.equals(manifest) || name.matches(".*\\.(checkpoint|patch|marks)")) {
                seeds.add(new Seed(folder, name, new Blocks(file.bytes())::edited));
                try (StaffaReader reader = FileTarget.open(file.bytes())) {
                    if (reader.schema().contains("patch")) {
                        seeds.add(new Seed(folder, name, patchEditor(reader)));
                    }
                }
            }
        });
        // The files' names are random, and must not decide which seed an input picks.
        return seeds.stream().sorted(Comparator.comparing(seed -> seed.file.substring(seed.file.lastIndexOf('.'))));
    }

    private static UnaryOperator<byte[]> patchEditor(StaffaReader file) {
        byte[] patch = (byte[]) file.fetch(0).column(0).value(0);
        WriterOptions options = PLAIN;
        for (Map.Entry<String, String> entry : file.metadata().entrySet()) {
            options = options.metadata(entry.getKey(), entry.getValue());
        }
        WriterOptions same = options;
        return input -> SeedFiles.write(
                Dataset.generate("patch BINARY NOT NULL", 1, i -> row(Blocks.editedValue(patch, input))), same);
    }

    /** Returns a table with a checkpoint, a marks file, a patch file, and a patch in its manifest. */
    private static MemoryFolder withEveryPart() {
        MemoryFolder folder = emptyFolder();
        TableEditor editor = TableEditor.at(folder, ROOT, PLAIN);
        TableOptions options = TableOptions.defaults()
                .layout(PLAIN.sortBy("a").index("bloom:b"))
                .partitionBy("hash(a)")
                .files(2);
        try (TableChange change = editor.begin(options)) {
            change.loadId(LOAD);
            append(change, caves("a INT, b STRING", 0, 60));
        }
        editor.erase(Filter.in("a", 2));
        // These are small and varied, unlike one long mark, and together they overflow the manifest.
        for (int i = 0; folder.files().keySet().stream().noneMatch(name -> name.endsWith(".patch")); i++) {
            editor.alter(new Alteration.Rename(i == 0 ? "b" : "b" + (i - 1), "b" + i));
            try (TableChange change = editor.begin()) {
                change.delete(Filter.in("a", i + 3));
                change.mark(MARK + i, "cave");
                if (i < 2) {
                    append(change, caves("a INT, b" + i + " STRING", 60 + 5 * i, 5));
                } else {
                    change.commit();
                }
            }
        }
        editor.alter(new Alteration.Widen("a", DataType.BIGINT));
        try (TableChange change = editor.begin()) {
            change.delete(Filter.between("a", 58, 64));
            change.mark(MARK, "cave");
            append(change, caves("a INT, c STRING", 70, 5));
        }
        editor.vacuum(Duration.ZERO);
        return folder;
    }

    private static MemoryFolder withShapes() {
        MemoryFolder folder = emptyFolder();
        TableEditor editor = TableEditor.at(folder, ROOT, PLAIN);
        try (TableChange change = editor.begin(TableOptions.defaults()
                .layout(PLAIN.sortBy("kd(b)"))
                .partitionBy("range(a)")
                .files(2))) {
            append(change, Dataset.generate("a INT, b GEOMETRY", 20, i -> row(i, Geometries.point(i % 7, i % 9))));
        }
        editor.delete(Filter.in("a", 3, 4, 5, 17));
        editor.vacuum(Duration.ZERO);
        return folder;
    }

    /** Returns the golden table up to version 2, which has deleted rows and Bloom filters, and is the quickest to query. */
    private static MemoryFolder ofFormat1() {
        try {
            MemoryFolder folder = load(Path.of("../testdata/src/main/resources/golden/version-1/table"));
            folder.files()
                    .subMap(ROOT + "/_staffa/" + Log.manifestName(3), ROOT + "/_staffa/1")
                    .clear();
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Dataset caves(String schema, int first, int count) {
        return Dataset.generate(schema, count, i -> row(first + i, i % 7 == 0 ? null : "cave" + i % 9));
    }

    private static void append(TableChange change, Dataset data) {
        try (StaffaWriter writer = change.append(data.schema())) {
            writer.write(data.toBatch());
            writer.commit();
        }
        change.commit();
    }

    private static MemoryFolder load(Path table) throws IOException {
        MemoryFolder folder = emptyFolder();
        try (Stream<Path> paths = Files.walk(table)) {
            for (Path path : paths.filter(Files::isRegularFile).toList()) {
                String name = ROOT + "/" + path.getParent().getFileName() + "/" + path.getFileName();
                put(folder, name, Files.readAllBytes(path));
            }
        }
        return folder;
    }

    private static MemoryFolder emptyFolder() {
        return new MemoryFolder(new ConcurrentSkipListMap<>());
    }

    private static void put(MemoryFolder folder, String name, byte[] bytes) {
        folder.files().put(name, new MemoryFile(name, bytes));
    }

    private static boolean verifies(MemoryFolder folder) {
        Table table;
        try {
            table = Table.open(folder, ROOT);
        } catch (StaffaException e) {
            return false;
        }
        try (table) {
            Workout workout = new Workout(table.schema(), table.scan(), () -> table.verify(rows -> {}));
            workout.query();
            workout.filters().forEach(filter -> workout.attempt(() -> table.files(filter)));
            workout.attempt(
                    () -> table.scan().splits().stream().map(Split::encode).toList());
            workout.attempt(table::snapshot);
            workout.attempt(table::history);
            workout.attempt(() -> table.mark(MARK));
            workout.attempt(() -> table.versionOfLoad(LOAD));
            // An erasure reads all of the log, and writes it anew.
            TableEditor editor = TableEditor.at(folder, ROOT, PLAIN);
            workout.attempt(
                    () -> editor.erase(Filter.equal(table.schema().field(0).name(), 30)));
            return workout.isVerified();
        }
    }
}
