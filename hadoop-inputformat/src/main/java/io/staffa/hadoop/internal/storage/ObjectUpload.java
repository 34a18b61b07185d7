package io.staffa.hadoop.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.Storage.IfExists;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Sends one object through S3A, and finds out whether it arrived. */
final class ObjectUpload {
    private static final String TOKEN = "staffa-token";
    private static final int BUFFER_BYTES = 256 << 10;

    private final FileSystem fileSystem;
    private final Path target;
    private final IfExists ifExists;

    /** Stored with the object, to tell it from another writer's with the same bytes. */
    private final String token = UUID.randomUUID().toString();

    ObjectUpload(FileSystem fileSystem, Path target, IfExists ifExists) {
        this.fileSystem = fileSystem;
        this.target = target;
        this.ifExists = ifExists;
    }

    void send(InputFile content) throws IOException {
        FSDataOutputStream stream = start();
        try {
            byte[] buffer = new byte[(int) Math.min(BUFFER_BYTES, content.length())];
            for (long position = 0; position < content.length(); position += buffer.length) {
                int count = (int) Math.min(buffer.length, content.length() - position);
                content.read(position, buffer, 0, count);
                stream.write(buffer, 0, count);
            }
        } catch (IOException | RuntimeException | Error e) {
            // Closing would publish what was written so far.
            stream.abort();
            throw e;
        }
        try {
            stream.close();
        } catch (IOException e) {
            requireArrived(e);
        }
    }

    private FSDataOutputStream start() throws IOException {
        FSDataOutputStreamBuilder<?, ?> file = fileSystem.createFile(target);
        file.opt("fs.s3a.create.header." + TOKEN, token);
        if (ifExists == IfExists.REPLACE) {
            // S3A would look for a folder of this name once more.
            file.overwrite(true).opt("fs.s3a.create.performance", true);
        } else if (ConditionalPuts.areOffered(fileSystem, target)) {
            file.must(ConditionalPuts.IF_ABSENT, true);
        } else {
            file.overwrite(false);
        }
        return file.build();
    }

    /** If a reply is lost, S3A's next attempt is refused because of its own first one. */
    private void requireArrived(IOException failure) throws IOException {
        Map<String, byte[]> headers = storedHeaders(failure).orElseThrow(() -> failure);
        if (!Arrays.equals(headers.get("header." + TOKEN), token.getBytes(UTF_8))) {
            throw ifExists == IfExists.REPLACE ? failure : new FileAlreadyExistsException(target.toString());
        }
    }

    private Optional<Map<String, byte[]>> storedHeaders(IOException failure) {
        // An interrupt may be what cut the wait for the reply short, and would fail this request too.
        boolean interrupted = Thread.interrupted();
        try {
            return Optional.of(fileSystem.getXAttrs(target));
        } catch (FileNotFoundException e) {
            return Optional.empty();
        } catch (IOException e) {
            if (failure instanceof AccessDeniedException) {
                return Optional.empty();
            }
            throw new StaffaException(
                    Failures.of("confirm the write of", target, e).getMessage() + ". It may have been written",
                    failure);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
