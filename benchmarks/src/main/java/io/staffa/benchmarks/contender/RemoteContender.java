package io.staffa.benchmarks.contender;

import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.workload.RemoteQuery;
import io.staffa.benchmarks.workload.Session;
import java.nio.file.Path;
import software.amazon.awssdk.services.s3.S3Client;

/** One library in one configuration, whose files are written locally and then copied to a bucket. */
public interface RemoteContender {
    /** Returns its name in options and reports, which starts with its format's. */
    String name();

    /** Returns the name of its files, which other contenders may share. */
    default String filesName() {
        return name();
    }

    /** Returns whether this configuration is meant for a query. */
    boolean runs(RemoteQuery query);

    /** Writes the rows into an empty folder, as one file or as a table of more. */
    void write(LineItems data, Path folder, int files) throws Exception;

    /** Returns what opens the copy of that folder which is all that a bucket holds. */
    Opener opener(S3Client client, String bucket, Path folder, int files) throws Exception;

    /** Opens the rows, with nothing of them kept from an earlier call. */
    interface Opener {
        Session open() throws Exception;
    }
}
