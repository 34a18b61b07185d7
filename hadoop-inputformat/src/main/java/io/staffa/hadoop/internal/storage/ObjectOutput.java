package io.staffa.hadoop.internal.storage;

import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import io.staffa.format.storage.Storage.IfExists;
import java.io.IOException;
import java.nio.file.Files;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * An object that is written through S3A, straight to its name. It waits on the local disk until it is published, as the
 * parts of an unfinished upload cannot be read back.
 */
public final class ObjectOutput implements OutputFile {
    private final FileSystem fileSystem;
    private final Path target;
    private final IfExists ifExists;

    /** Only its owner can enter it. */
    private final java.nio.file.Path folder;

    private final OutputFile local;

    public ObjectOutput(FileSystem fileSystem, Path target, IfExists ifExists) throws IOException {
        this.fileSystem = fileSystem;
        this.target = target;
        this.ifExists = ifExists;
        // Publishing decides a race. This spares the work of writing a file that cannot be published.
        FileSystems.replaceable(fileSystem, target, ifExists);
        if (ifExists == IfExists.CLAIM) {
            ConditionalPuts.require(fileSystem, target);
        }
        try {
            this.folder = Files.createTempDirectory("staffa-upload-");
        } catch (IOException e) {
            throw new IOException("it cannot wait in java.io.tmpdir until it is whole: " + e, e);
        }
        this.local = Storage.local().create(folder.resolve("object").toString(), IfExists.FAIL);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        local.write(bytes, offset, length);
    }

    @Override
    public void publish() {
        try (InputFile content = local.readBack()) {
            new ObjectUpload(fileSystem, target, ifExists).send(content);
        } catch (IOException e) {
            throw Failures.of("write", target, e);
        }
    }

    @Override
    public InputFile readBack() {
        return local.readBack();
    }

    @Override
    public void close() {
        local.close();
        Storage.local().delete(folder.toString());
    }
}
