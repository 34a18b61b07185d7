package io.staffa.table;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;

/** Files in memory, where a test can fail any call, or let another process run just before it. */
final class SteppedStorage implements Storage {
    /** Stands in for each call, and runs its effect if it is to have one. */
    interface Step {
        void take(String call, Runnable effect);
    }

    private final NavigableMap<String, byte[]> files;
    private final Step step;

    SteppedStorage() {
        this(new TreeMap<>(), (call, effect) -> effect.run());
    }

    private SteppedStorage(NavigableMap<String, byte[]> files, Step step) {
        this.files = files;
        this.step = step;
    }

    SteppedStorage copy() {
        return new SteppedStorage(new TreeMap<>(files), step);
    }

    /** Returns the same files, as another process sees them. */
    SteppedStorage through(Step other) {
        return new SteppedStorage(files, other);
    }

    Set<String> locations() {
        return Set.copyOf(files.keySet());
    }

    @Override
    public InputFile open(String location) {
        byte[] bytes = call("open " + location, () -> bytesOf(location));
        return new InputFile() {
            @Override
            public String location() {
                return location;
            }

            @Override
            public long length() {
                return bytes.length;
            }

            @Override
            public int mergeGap() {
                return 4096;
            }

            @Override
            public void read(long position, byte[] buffer, int offset, int length) {
                run("read " + location, () -> System.arraycopy(bytes, (int) position, buffer, offset, length));
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public OutputFile create(String location, IfExists ifExists) {
        String hidden = location.substring(0, location.lastIndexOf('/')) + "/.staffa-" + UUID.randomUUID() + ".tmp";
        run("create " + location, () -> {
            // A folder is a name that ends in a slash, so that it outlives its files.
            for (int slash = location.indexOf('/'); slash > 0; slash = location.indexOf('/', slash + 1)) {
                files.put(location.substring(0, slash + 1), new byte[0]);
            }
            files.put(hidden, new byte[0]);
        });
        return new OutputFile() {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                run(
                        "write " + location,
                        () -> files.computeIfPresent(hidden, (name, old) -> {
                            byte[] longer = Arrays.copyOf(old, old.length + length);
                            System.arraycopy(bytes, offset, longer, old.length, length);
                            return longer;
                        }));
            }

            @Override
            public void publish() {
                run("publish " + location, () -> {
                    if (ifExists != IfExists.REPLACE && files.containsKey(location)) {
                        throw new StaffaException(location + " already exists");
                    }
                    files.put(location, bytesOf(hidden));
                    files.remove(hidden);
                });
            }

            @Override
            public InputFile readBack() {
                return open(hidden);
            }

            @Override
            public void close() {
                if (files.containsKey(hidden)) {
                    delete(hidden);
                }
            }
        };
    }

    @Override
    public Optional<Entry> stat(String location) {
        return call("stat " + location, () -> entry(location));
    }

    /** Takes two steps, as on a disk: the names, and then what has become of each. */
    @Override
    public List<Entry> list(String folder) {
        List<String> children = call(
                "list " + folder,
                () -> under(folder).stream()
                        .map(name -> name.substring(0, (name + "/").indexOf('/', folder.length() + 1)))
                        .distinct()
                        .toList());
        return call(
                "describe " + folder,
                () -> children.stream().flatMap(child -> entry(child).stream()).toList());
    }

    @Override
    public void delete(String location) {
        run("delete " + location, () -> {
            if (!under(location).isEmpty()) {
                throw new StaffaException(location + " is not empty");
            }
            files.remove(location);
            files.remove(location + "/");
        });
    }

    private Set<String> under(String folder) {
        return files.subMap(folder + "/", false, folder + "0", false).keySet();
    }

    private Optional<Entry> entry(String location) {
        if (files.containsKey(location)) {
            return Optional.of(new Entry(location, bytesOf(location).length, false));
        }
        return files.containsKey(location + "/") ? Optional.of(new Entry(location, 0, true)) : Optional.empty();
    }

    private byte[] bytesOf(String location) {
        return Optional.ofNullable(files.get(location))
                .orElseThrow(() -> new StaffaException("There is no " + location));
    }

    private <T> T call(String call, Supplier<T> effect) {
        List<T> result = new ArrayList<>();
        run(call, () -> result.add(effect.get()));
        return result.get(0);
    }

    private void run(String call, Runnable effect) {
        synchronized (files) {
            step.take(call, effect);
        }
    }
}
