package io.staffa.reader.internal.scan;

/** The rows that a table has deleted from one of its files, by their numbers there. Thread-safe. */
@FunctionalInterface
public interface DeletedRows {
    /** No row is deleted. */
    DeletedRows NONE = row -> Long.MAX_VALUE;

    /** Returns the first deleted row that is not before this one, or {@code Long.MAX_VALUE}. */
    long firstFrom(long row);
}
