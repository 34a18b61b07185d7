package io.staffa.tools.fuzz;

import io.staffa.format.StaffaException;
import io.staffa.format.internal.local.MemoryFile;
import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;

/** A tree of files in memory, by their full names. */
record MemoryFolder(NavigableMap<String, MemoryFile> files) implements Storage {
    @Override
    public InputFile open(String location) {
        if (!files.containsKey(location)) {
            throw new StaffaException(location + " does not exist");
        }
        return files.get(location).open(location);
    }

    @Override
    public OutputFile create(String location, IfExists ifExists) {
        return files.computeIfAbsent(location, name -> new MemoryFile(name, new byte[0]))
                .create(location, ifExists);
    }

    @Override
    public Optional<Entry> stat(String location) {
        if (files.containsKey(location)) {
            return files.get(location).stat(location);
        }
        return Optional.ofNullable(files.ceilingKey(location + "/"))
                .filter(name -> name.startsWith(location + "/"))
                .map(name -> new Entry(location, 0, true));
    }

    @Override
    public List<Entry> list(String folder) {
        return files.keySet().stream()
                .filter(name -> name.startsWith(folder + "/"))
                .map(name -> name.substring(0, (name + "/").indexOf('/', folder.length() + 1)))
                .distinct()
                .flatMap(name -> stat(name).stream())
                .toList();
    }

    @Override
    public void delete(String location) {
        files.remove(location);
    }
}
