package io.staffa.reader;

import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.Storage;
import io.staffa.testdata.ForwardingStorage;
import java.util.function.Consumer;

/** The local file system, which tells a listener of each read before making it. */
final class WatchedStorage extends ForwardingStorage {
    private final Consumer<InputFile.Range> listener;

    WatchedStorage(Consumer<InputFile.Range> listener) {
        super(Storage.local());
        this.listener = listener;
    }

    @Override
    protected void beforeRead(String location, long position, int length) {
        listener.accept(new InputFile.Range(position, length));
    }
}
