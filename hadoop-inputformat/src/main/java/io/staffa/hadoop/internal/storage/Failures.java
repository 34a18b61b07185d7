package io.staffa.hadoop.internal.storage;

import io.staffa.format.StaffaException;
import java.io.FileNotFoundException;
import java.util.Objects;
import org.apache.hadoop.fs.FileAlreadyExistsException;

/** Words Hadoop's faults for a user. */
public final class Failures {
    static final String FOLDER = "it is a folder";
    static final String REPLACED = "it was replaced after it was opened";

    private Failures() {}

    public static StaffaException of(String action, Object location, Exception cause) {
        String why;
        if (cause instanceof FileNotFoundException) {
            why = "there is no such file";
        } else if (cause instanceof FileAlreadyExistsException) {
            why = "it already exists";
        } else {
            // A server's message goes on with its stack trace.
            why = Objects.toString(cause.getMessage(), "").lines().findFirst().orElse(cause.toString());
        }
        return new StaffaException("Cannot " + action + " " + location + ": " + why, cause);
    }
}
