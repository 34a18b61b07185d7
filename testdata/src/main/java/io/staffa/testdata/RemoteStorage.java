package io.staffa.testdata;

import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.Storage;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;

/** The local file system as an object store shows it: calls are dear. It notes each read, and hands it to a listener first. */
public final class RemoteStorage extends ForwardingStorage {
    private static final int MERGE_GAP = 64 << 10;

    /** A read of a file, and the thread that made it. */
    public record Read(String location, long position, int length, Thread thread) {}

    private final Consumer<Read> listener;
    private final List<Read> reads = Collections.synchronizedList(new ArrayList<>());

    public RemoteStorage() {
        this(read -> {});
    }

    public RemoteStorage(Consumer<Read> listener) {
        super(Storage.local());
        this.listener = listener;
    }

    /** Returns the reads since the last call. */
    public List<Read> takeReads() {
        List<Read> taken = List.copyOf(reads);
        reads.clear();
        return taken;
    }

    @Override
    public boolean isRemote(String location) {
        return true;
    }

    @Override
    protected void beforeRead(String location, long position, int length) {
        Read read = new Read(location, position, length, Thread.currentThread());
        reads.add(read);
        listener.accept(read);
    }

    @Override
    protected int mergeGapOf(InputFile file) {
        return MERGE_GAP;
    }
}
