package io.staffa.tools.fuzz;

import io.staffa.format.Filter;
import io.staffa.format.InvalidFileException;
import io.staffa.format.internal.local.MemoryFile;
import io.staffa.reader.internal.FileReader;
import io.staffa.testdata.Dice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The footer, column metadata, chunk headers, pages and indexes of one file. */
final class FileTarget implements Target {
    private final List<Blocks> seeds = SeedFiles.all().stream().map(Blocks::new).toList();

    @Override
    public byte[] draw(Dice dice) {
        return Blocks.draw(dice);
    }

    @Override
    public boolean accepts(byte[] input) {
        return verifies(file(input));
    }

    @Override
    public void save(byte[] input, Path place) throws IOException {
        Files.write(place, file(input));
    }

    @Override
    public boolean acceptsSaved(Path place) throws IOException {
        return verifies(Files.readAllBytes(place));
    }

    static FileReader open(byte[] file) {
        return FileReader.openMember(new MemoryFile("input", file), "input");
    }

    private byte[] file(byte[] input) {
        return Blocks.choose(seeds, input).edited(input);
    }

    private static boolean verifies(byte[] file) {
        try (FileReader reader = open(file)) {
            Workout workout = new Workout(reader.schema(), reader.scan(), reader::verify);
            workout.query();
            long rows = reader.rowCount();
            workout.attempt(() -> reader.fetch(rows - 1, 0, rows / 2).row(2).values());
            workout.attempt(reader::layout);
            for (Filter filter : workout.filters().stream().limit(2).toList()) {
                workout.attempt(() -> reader.scan().filter(filter).splits());
                workout.attempt(() -> reader.inspector().trace(filter));
            }
            for (String column : reader.schema().names()) {
                workout.attempt(() -> reader.inspector().chunk(column, 0));
            }
            workout.attempt(() -> reader.inspector().zoneBounds(0));
            return workout.isVerified();
        } catch (InvalidFileException e) {
            return false;
        }
    }
}
