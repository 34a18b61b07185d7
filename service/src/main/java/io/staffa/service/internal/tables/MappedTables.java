package io.staffa.service.internal.tables;

import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * The local disk, for reading a table. A search reads a few small pages of several files, and would spend a third of its time on
 * system calls, so data files are mapped. A table never changes one, or uses its name again.
 */
final class MappedTables implements Storage {
    private final Storage disk = Storage.local();

    @Override
    public InputFile open(String location) {
        Path path = Path.of(location);
        if (!location.endsWith(".staffa") || !Files.isRegularFile(path)) {
            return disk.open(location);
        }
        try (FileChannel file = FileChannel.open(path)) {
            return file.size() > Integer.MAX_VALUE
                    ? disk.open(location)
                    : new MappedFile(location, file.map(FileChannel.MapMode.READ_ONLY, 0, file.size()));
        } catch (IOException e) {
            // Some file systems cannot map, and any other fault is met again and put in words.
            return disk.open(location);
        }
    }

    @Override
    public OutputFile create(String location, IfExists ifExists) {
        return disk.create(location, ifExists);
    }

    @Override
    public Optional<Entry> stat(String location) {
        return disk.stat(location);
    }

    @Override
    public List<Entry> list(String folder) {
        return disk.list(folder);
    }

    @Override
    public void delete(String location) {
        disk.delete(location);
    }
}
