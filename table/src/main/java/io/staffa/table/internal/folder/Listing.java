package io.staffa.table.internal.folder;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Field;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.table.internal.log.Call;
import io.staffa.table.internal.log.Log;
import io.staffa.table.internal.query.ListedFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The files under some locations, and the partition columns that their folders name. */
public record Listing(List<ListedFile> files, List<Field> partitionColumns) {
    private record Found(Storage.Entry entry, Map<String, String> partition) {}

    public static Listing of(Storage storage, List<String> locations) {
        Map<String, Found> found = new LinkedHashMap<>();
        for (String location : locations) {
            Storage.Entry root = storage.stat(location)
                    .orElseThrow(
                            () -> new StaffaException("Cannot read " + location + ": there is no such file or folder"));
            walk(listTree(storage, root), root, Map.of(), found);
        }
        // Keys match in any letter case, and keep the spelling and the order in which they were first met.
        Map<String, Set<String>> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        List<String> keys = new ArrayList<>();
        for (Found file : found.values()) {
            file.partition.forEach((key, text) -> {
                if (!texts.containsKey(key)) {
                    keys.add(key);
                }
                texts.computeIfAbsent(key, name -> new HashSet<>()).add(text);
            });
        }
        List<Field> columns = keys.stream()
                .map(key -> Field.of(key, PartitionValues.typeOf(requireNonNull(texts.get(key)))))
                .toList();
        return new Listing(
                found.values().stream().map(file -> typed(file, columns)).toList(), columns);
    }

    /** Returns what lies in each folder that is not hidden. It takes a level at a time, whose listings can overlap. */
    private static Map<String, List<Storage.Entry>> listTree(Storage storage, Storage.Entry root) {
        Map<String, List<Storage.Entry>> tree = new HashMap<>();
        for (List<String> level = root.folder() ? List.of(root.location()) : List.of(); !level.isEmpty(); ) {
            List<List<Storage.Entry>> listed = Call.each(storage, root.location(), level, Storage::list);
            for (int folder = 0; folder < level.size(); folder++) {
                tree.put(level.get(folder), listed.get(folder));
            }
            level = listed.stream()
                    .flatMap(List::stream)
                    .filter(child -> child.folder() && !child.isHidden())
                    .map(Storage.Entry::location)
                    .toList();
        }
        return tree;
    }

    private static void walk(
            Map<String, List<Storage.Entry>> tree,
            Storage.Entry entry,
            Map<String, String> partition,
            Map<String, Found> found) {
        if (!entry.folder()) {
            // A file that lies under two locations has the partition columns of the outer one.
            found.merge(
                    entry.location(),
                    new Found(entry, partition),
                    (known, again) -> again.partition.size() > known.partition.size() ? again : known);
            return;
        }
        for (Storage.Entry child : requireNonNull(tree.get(entry.location()))) {
            if (child.folder() && child.name().equals(Log.FOLDER)) {
                throw new StaffaException(entry.location()
                        + " is a table, which cannot be read together with other files. Name it alone");
            }
            if (!child.isHidden()) {
                walk(
                        tree,
                        child,
                        child.folder() ? extended(partition, child.name(), child.location()) : partition,
                        found);
            }
        }
    }

    private static Map<String, String> extended(Map<String, String> partition, String folder, String location) {
        PartitionFolder named = PartitionFolder.parse(folder);
        if (named == null) {
            return partition;
        }
        String key = named.key();
        if (partition.keySet().stream().anyMatch(key::equalsIgnoreCase)) {
            throw new StaffaException(
                    location + " names the partition column \"" + key + "\" twice. Rename one of its folders");
        }
        Map<String, String> longer = new LinkedHashMap<>(partition);
        longer.put(key, named.text());
        return longer;
    }

    private static ListedFile typed(Found file, List<Field> columns) {
        Map<String, String> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        texts.putAll(file.partition);
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        columns.forEach(column ->
                values.put(column.name(), PartitionValues.parse(texts.getOrDefault(column.name(), ""), column.type())));
        return new ListedFile(file.entry.location(), file.entry.length(), Collections.unmodifiableMap(values));
    }
}
