package io.staffa.tools.fuzz;

import static io.staffa.testdata.Dataset.row;

import io.staffa.format.Filter;
import io.staffa.format.Geometries;
import io.staffa.format.InvalidFileException;
import io.staffa.format.internal.local.MemoryFile;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.testdata.Dataset;
import io.staffa.testdata.Dice;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.stream.Stream;

/** A table's manifest, over data files that are whole. */
final class TableTarget implements Target {
    private static final String ROOT = "table";
    private static final WriterOptions PLAIN = WriterOptions.defaults().threads(1);

    private record Seed(MemoryFolder folder, String manifest, Blocks blocks) {}

    private final List<Seed> seeds = List.of(
            seed(
                    Dataset.generate("a INT, b STRING", 60, i -> row(i, i % 7 == 0 ? null : "cave" + i % 9)),
                    TableOptions.defaults()
                            .layout(PLAIN.sortBy("a").index("bloom:b"))
                            .partitionBy("hash(a)")),
            seed(
                    Dataset.generate("a INT, b GEOMETRY", 20, i -> row(i, Geometries.point(i % 7, i % 9))),
                    TableOptions.defaults().layout(PLAIN.sortBy("kd(b)")).partitionBy("range(a)")));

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
        MemoryFolder folder = new MemoryFolder(new TreeMap<>());
        try (Stream<Path> paths = Files.walk(place)) {
            for (Path path : paths.filter(Files::isRegularFile).toList()) {
                String name = ROOT + "/" + path.getParent().getFileName() + "/" + path.getFileName();
                folder.files().put(name, new MemoryFile(name, Files.readAllBytes(path)));
            }
        }
        return verifies(folder);
    }

    private MemoryFolder edited(byte[] input) {
        Seed seed = Blocks.choose(seeds, input);
        MemoryFolder folder = new MemoryFolder(new TreeMap<>(seed.folder.files()));
        folder.files().put(seed.manifest, new MemoryFile(seed.manifest, seed.blocks.edited(input)));
        return folder;
    }

    private static Seed seed(Dataset data, TableOptions options) {
        MemoryFolder folder = new MemoryFolder(new ConcurrentSkipListMap<>());
        TableEditor editor = TableEditor.at(folder, ROOT, PLAIN);
        try (StaffaWriter writer = editor.create(data.schema(), options.files(2))) {
            writer.write(data.toBatch());
            writer.commit();
        }
        editor.delete(Filter.in("a", 3, 4, 5, 17));
        editor.vacuum(Duration.ZERO);
        String manifest = folder.files().floorKey(ROOT + "/_staffa/1");
        return new Seed(
                folder, manifest, new Blocks(folder.files().get(manifest).bytes()));
    }

    private static boolean verifies(MemoryFolder folder) {
        try (Table table = Table.open(folder, ROOT)) {
            Workout workout = new Workout(table.schema(), table.scan(), () -> table.verify(rows -> {}));
            workout.query();
            workout.filters().forEach(filter -> workout.attempt(() -> table.files(filter)));
            workout.attempt(table::snapshot);
            return workout.isVerified();
        } catch (InvalidFileException e) {
            return false;
        }
    }
}
