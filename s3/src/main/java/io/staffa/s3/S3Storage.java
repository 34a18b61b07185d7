package io.staffa.s3;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import io.staffa.format.storage.Storage.Entry;
import io.staffa.format.storage.Storage.IfExists;
import io.staffa.s3.internal.Clients;
import io.staffa.s3.internal.ConditionProbe;
import io.staffa.s3.internal.Failures;
import io.staffa.s3.internal.Folders;
import io.staffa.s3.internal.ObjectName;
import io.staffa.s3.internal.S3Input;
import io.staffa.s3.internal.S3Output;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import software.amazon.awssdk.services.s3.S3Client;

/**
 * Amazon S3, or a store that speaks its protocol. Locations are {@code s3://bucket/key}, with the key as it is stored,
 * not percent-encoded. A folder is a prefix that ends in a slash, and exists while any key starts with it.
 *
 * <p>A file of over 1 MiB waits in {@code java.io.tmpdir} until it is published. Failed requests are repeated as the
 * client's retry settings say.
 */
public final class S3Storage implements Storage, AutoCloseable {
    private final S3Client client;
    private final boolean ownsClient;
    private final Folders folders;
    private final ConditionProbe probe;

    /**
     * Creates a storage with the AWS SDK's usual settings. An endpoint among them, such as {@code AWS_ENDPOINT_URL}, gets
     * the bucket in the path. This sets the system property {@code http.maxConnections} to 64, unless it is set.
     *
     * @throws StaffaException if no region is set, or a setting is not valid
     */
    public S3Storage() {
        this(Failures.worded("use", "S3", Clients::fromSettings), true);
    }

    /** Creates a storage on a client, which stays the caller's to close. */
    public S3Storage(S3Client client) {
        this(client, false);
    }

    private S3Storage(S3Client client, boolean ownsClient) {
        this.client = client;
        this.ownsClient = ownsClient;
        this.folders = new Folders(client);
        this.probe = new ConditionProbe(client);
    }

    @Override
    public InputFile open(String location) {
        return at(location, "read", name -> new S3Input(client, name));
    }

    @Override
    public OutputFile create(String location, IfExists ifExists) {
        return at(location, "write", name -> {
            if (ifExists == IfExists.CLAIM) {
                probe.requireHonoured(name);
                return new S3Output(client, name, ifExists);
            }
            // Publishing decides a race. This spares the work of writing a large file that cannot be published.
            Optional<Entry> old = folders.stat(name);
            if (old.filter(Entry::folder).isPresent()) {
                throw Failures.of("write", name, "it is a folder");
            }
            if (old.isPresent() && ifExists != IfExists.REPLACE) {
                throw Failures.of("write", name, Failures.TAKEN);
            }
            return new S3Output(client, name, ifExists);
        });
    }

    @Override
    public Optional<Entry> stat(String location) {
        return at(location, "look at", folders::stat).map(found -> new Entry(location, found.length(), found.folder()));
    }

    @Override
    public Optional<Instant> lastModified(String location) {
        return at(location, "look at", name -> name.head(client).map(object -> object.lastModified()));
    }

    /** {@inheritDoc} A folder that does not exist is empty. */
    @Override
    public List<Entry> list(String folder) {
        return at(folder, "list", folders::list);
    }

    @Override
    public void delete(String location) {
        at(location, "delete", name -> {
            folders.delete(name);
            return name;
        });
    }

    @Override
    public boolean isRemote(String location) {
        return true;
    }

    /** Closes the client, unless it was given. */
    @Override
    public void close() {
        if (ownsClient) {
            client.close();
        }
    }

    private static <T> T at(String location, String action, Function<ObjectName, T> operation) {
        ObjectName name = ObjectName.parse(location);
        return Failures.worded(action, name, () -> operation.apply(name));
    }
}
