package io.staffa.tools.internal.storage;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.InputFile;
import io.staffa.tools.internal.Progress;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Temporary copies, which only their owner can read, of the inputs that are not local. */
public final class LocalCopies implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 20;

    private final Map<Path, String> originals = new LinkedHashMap<>();

    /** Returns a local path as it is, and for a URI a copy whose name has the same ending. */
    public Path of(String name) {
        if (!Location.isUri(name)) {
            return Path.of(name);
        }
        Location location = Location.of(name);
        if (location.isFolder()) {
            throw new StaffaException(name + " is a folder. Name its files");
        }
        try (InputFile input = location.storage().open(name)) {
            String lastName = name.substring(name.lastIndexOf('/') + 1);
            int dot = lastName.lastIndexOf('.');
            Path copy = Files.createTempFile("staffa-input-", dot < 0 ? ".tmp" : lastName.substring(dot));
            // An interrupt ends the JVM without closing this.
            copy.toFile().deleteOnExit();
            originals.put(copy, name);
            download(input, copy);
            return copy;
        } catch (IOException e) {
            throw new StaffaException(
                    "Cannot make a temporary copy of " + name + ": " + e.getMessage()
                            + ". Name another folder for it with JAVA_OPTS=-Djava.io.tmpdir=FOLDER",
                    e);
        }
    }

    /** Returns a message that names the originals in place of their copies. */
    public String withOriginalNames(String message) {
        String text = message;
        for (Map.Entry<Path, String> copy : originals.entrySet()) {
            text = text.replace(copy.getKey().toString(), copy.getValue());
        }
        return text;
    }

    @Override
    public void close() {
        for (Path copy : originals.keySet()) {
            try {
                Files.deleteIfExists(copy);
            } catch (IOException e) {
                throw new StaffaException("Cannot delete the temporary file " + copy, e);
            }
        }
    }

    private static void download(InputFile input, Path copy) throws IOException {
        byte[] buffer = new byte[BUFFER_BYTES];
        try (OutputStream out = Files.newOutputStream(copy);
                Progress progress = Progress.start("Copying bytes", input.length())) {
            for (long position = 0; position < input.length(); position += buffer.length) {
                int length = (int) Math.min(buffer.length, input.length() - position);
                input.read(position, buffer, 0, length);
                out.write(buffer, 0, length);
                progress.update(position + length);
            }
        }
    }
}
