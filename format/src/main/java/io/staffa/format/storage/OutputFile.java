package io.staffa.format.storage;

/** A file being written, front to back, under a hidden name. Not thread-safe. */
public interface OutputFile extends AutoCloseable {
    /** Appends bytes. */
    void write(byte[] bytes, int offset, int length);

    /** Makes the file durable and gives it its name, in one atomic step. */
    void publish();

    /** Ends writing without publishing, and opens what was written, as often as asked. Close each before this file. */
    InputFile readBack();

    /** Removes the file unless it was published. */
    @Override
    void close();
}
