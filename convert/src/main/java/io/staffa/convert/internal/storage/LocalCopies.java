package io.staffa.convert.internal.storage;

import io.staffa.convert.ProgressListener;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Temporary copies, which only their owner can read, of the inputs that are not local files. */
public final class LocalCopies implements AutoCloseable {
    private static final int BUFFER_BYTES = 1 << 20;
    private static final Pattern ENDINGS = Pattern.compile("(\\.\\p{Alnum}{1,10}){1,2}$");

    private final Map<Path, String> originals = new LinkedHashMap<>();
    private final ProgressListener listener;

    public LocalCopies(ProgressListener listener) {
        this.listener = listener;
    }

    /** Returns a copy of a file, whose name has the same ending. */
    public Path of(Location location) {
        try (InputFile input = location.storage().open(location.name())) {
            return copy(location.name(), input.length(), (position, buffer) -> {
                int length = (int) Math.min(buffer.length, input.length() - position);
                if (length > 0) {
                    input.read(position, buffer, 0, length);
                }
                return length;
            });
        }
    }

    /** Returns a copy of all that a stream holds, which is left open. */
    public Path of(String name, InputStream in) {
        return copy(name, -1, (position, buffer) -> {
            try {
                return in.readNBytes(buffer, 0, buffer.length);
            } catch (IOException e) {
                throw new StaffaException("Cannot read " + name + ": " + e.getMessage(), e);
            }
        });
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

    private Path copy(String name, long length, Content content) {
        Matcher endings = ENDINGS.matcher(name);
        try {
            Path copy = Files.createTempFile("staffa-input-", endings.find() ? endings.group() : ".tmp");
            // An interrupt ends the JVM without closing this.
            copy.toFile().deleteOnExit();
            originals.put(copy, name);
            byte[] buffer = new byte[BUFFER_BYTES];
            try (OutputStream out = Files.newOutputStream(copy, StandardOpenOption.WRITE);
                    ProgressListener.Task progress = listener.start("Copying bytes", length)) {
                long position = 0;
                for (int count = content.read(0, buffer); count > 0; count = content.read(position, buffer)) {
                    out.write(buffer, 0, count);
                    position += count;
                    progress.update(position);
                }
            }
            return copy;
        } catch (IOException e) {
            throw new StaffaException(
                    "Cannot make a temporary copy of " + name + ": " + e.getMessage()
                            + ". Name another folder for it with the system property java.io.tmpdir",
                    e);
        }
    }

    private interface Content {
        /** Returns how many bytes it put in the buffer, which is 0 at the end. */
        int read(long position, byte[] buffer);
    }
}
