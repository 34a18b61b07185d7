package io.staffa.service.internal.cluster;

import static java.util.Objects.requireNonNull;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.service.internal.tables.Source;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What ZooKeeper holds of a table.
 *
 * @param key as in {@link Source}
 * @param shard empty for one that was added while no node ran
 */
public record TableEntry(String name, String location, List<String> key, String shard) {
    private static final String KEY = "key.";

    /** Makes a local path absolute, as every node has its own working folder. */
    static TableEntry of(Source source, String shard) {
        String location = source.storage().equals(Storage.local())
                ? Path.of(source.location()).toAbsolutePath().normalize().toString()
                : source.location();
        return new TableEntry(source.name(), location, source.key(), shard);
    }

    static TableEntry of(String name, Map<String, String> fields) {
        Source.requireName(name);
        String location = fields.getOrDefault("location", "");
        if (location.isEmpty()) {
            throw new StaffaException("It has no location");
        }
        List<String> key = IntStream.iterate(0, i -> fields.containsKey(KEY + i), i -> i + 1)
                .mapToObj(i -> requireNonNull(fields.get(KEY + i)))
                .toList();
        return new TableEntry(name, location, key, fields.getOrDefault("shard", ""));
    }

    Map<String, String> fields() {
        Map<String, String> fields = new HashMap<>(Map.of("location", location, "shard", shard));
        IntStream.range(0, key.size()).forEach(i -> fields.put(KEY + i, key.get(i)));
        return fields;
    }

    public int slot() {
        return Slots.of(name);
    }

    TableEntry movedTo(String other) {
        return new TableEntry(name, location, key, other);
    }

    boolean hasDataOf(TableEntry other) {
        return location.equals(other.location) && key.equals(other.key);
    }

    /** Fails unless a table that is to be added under this one's name is the same. */
    void requireDataOf(TableEntry added) {
        if (!hasDataOf(added)) {
            throw new StaffaException("The cluster has a table " + name + " already, at " + location
                    + (key.isEmpty() ? " with its default key" : " with the key " + String.join(", ", key))
                    + ". Choose another name, or first run: staffa cluster remove " + name);
        }
    }

    Source toSource(Storage storage) {
        return new Source(name, storage, location, key);
    }
}
