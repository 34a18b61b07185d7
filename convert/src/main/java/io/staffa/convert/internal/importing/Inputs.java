package io.staffa.convert.internal.importing;

import io.staffa.convert.internal.importing.source.InputStreams;
import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.convert.internal.storage.LocalCopies;
import io.staffa.convert.internal.storage.Location;
import io.staffa.convert.internal.storage.SourceFile;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.table.internal.log.Log;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Turns what the user named into files that can be read more than once. */
public final class Inputs {
    /**
     * One file, or one Staffa table.
     *
     * @param named the folders on the way to it that the user typed
     * @param found the folders below those
     */
    record Input(SourceFile content, InputFormat format, List<String> named, List<String> found) {
        Location location() {
            return content.location();
        }

        String file() {
            return content.toString();
        }
    }

    private final LocalCopies copies;
    private final List<Input> inputs = new ArrayList<>();
    private final ForeignTables foreign = new ForeignTables();

    Inputs(LocalCopies copies) {
        this.copies = copies;
    }

    List<Input> files() {
        return inputs;
    }

    public void addStream(String name, InputStream content) {
        add(copies.of(name, content), name, List.of(), List.of());
    }

    public void addNamed(Location location) {
        String name = location.name();
        List<String> steps = steps(name);
        if (!location.isFolder()) {
            refusePattern(location);
            foreign.checkNamedFile(location);
            addFile(location, steps.subList(0, Math.max(0, steps.size() - 1)), List.of());
            return;
        }
        if (location.isTable()) {
            inputs.add(new Input(SourceFile.of(location), InputFormat.STAFFA, steps, List.of()));
            return;
        }
        foreign.checkNamedFolder(location);
        int before = inputs.size();
        addFolder(location, steps, List.of());
        if (inputs.size() == before) {
            throw new StaffaException(name + " holds no files to import. Empty files, and names that start with"
                    + " . or _, are left out");
        }
    }

    /** No shell expands a remote pattern, and a key may really hold a star. */
    private static void refusePattern(Location location) {
        String name = location.name();
        if (!location.isLocal() && name.contains("*") && location.stat().isEmpty()) {
            throw new StaffaException("Cannot read " + name + ": there is no such file, and * is expanded only for"
                    + " local files. Name the folder, or each file");
        }
    }

    private void addFolder(Location folder, List<String> named, List<String> found) {
        for (Storage.Entry entry : folder.storage().list(folder.name())) {
            Location child = new Location(folder.storage(), entry.location());
            List<String> steps = steps(entry.location());
            String name = steps.get(steps.size() - 1);
            if (entry.folder() && name.equals(Log.FOLDER)) {
                throw new StaffaException(
                        folder.name() + " is a table, which is not imported as part of a folder. Name it by itself");
            }
            if (isHidden(name, entry.folder())) {
                continue;
            }
            if (entry.folder()) {
                foreign.checkFolder(child);
                List<String> deeper = new ArrayList<>(found);
                deeper.add(name);
                addFolder(child, named, deeper);
            } else if (entry.length() > 0
                    || folder.storage().stat(entry.location()).isEmpty()) {
                // A broken link is listed as empty, and must fail by name.
                addFile(child, named, found);
            }
        }
    }

    private void addFile(Location location, List<String> named, List<String> found) {
        boolean mayBePipe = location.isLocal() && !Files.isRegularFile(Path.of(location.name()));
        add(mayBePipe ? copyOf(location) : SourceFile.of(location), location.name(), named, found);
    }

    private SourceFile copyOf(Location pipe) {
        try (InputStream content = Files.newInputStream(Path.of(pipe.name()))) {
            return copies.of(pipe.name(), content);
        } catch (IOException e) {
            throw Messages.cannotRead(SourceFile.of(pipe), e);
        }
    }

    /** Text is decompressed as it is read, but the other formats are read out of order. */
    private void add(SourceFile file, String name, List<String> named, List<String> found) {
        SourceFile readable = file;
        try {
            if (InputStreams.isCompressed(file) && !InputFormat.of(file).isText()) {
                try (InputStream content = InputStreams.open(file)) {
                    readable = copies.of(name, content);
                }
            }
        } catch (IOException e) {
            throw Messages.cannotRead(file, e);
        }
        inputs.add(new Input(readable, InputFormat.of(readable), named, found));
    }

    /** As in Spark, the name of a partition column may start with an underscore. */
    static boolean isHidden(String name, boolean folder) {
        return name.startsWith(".") || (name.startsWith("_") && !(folder && name.contains("=")));
    }

    static List<String> steps(String location) {
        return List.of(location.replace(File.separatorChar, '/').split("/+"));
    }
}
