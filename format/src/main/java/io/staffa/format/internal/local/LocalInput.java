package io.staffa.format.internal.local;

import io.staffa.format.InvalidFileException;
import io.staffa.format.storage.InputFile;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.AsynchronousFileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.AbstractExecutorService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;

/**
 * Positioned reads of a local file. A FileChannel closes for every thread when one is interrupted, so this uses an
 * asynchronous channel, which does not, and has it read on the calling thread.
 */
final class LocalInput implements InputFile {
    /** The JDK reads through a native buffer of the call's size, which it then keeps for the thread. */
    private static final int MOST_BYTES_PER_CALL = 1 << 20;

    private static final int MERGE_GAP = 4096;
    private static final ExecutorService CALLING_THREAD = new CallingThreadExecutor();

    private final String location;
    private final AsynchronousFileChannel channel;
    private final long length;

    LocalInput(Path path) {
        location = path.toString();
        try {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            if (!attributes.isRegularFile()) {
                throw new IOException(attributes.isDirectory() ? "it is a folder" : "it is not a regular file");
            }
            channel = AsynchronousFileChannel.open(path, Set.of(StandardOpenOption.READ), CALLING_THREAD);
            length = channel.size();
        } catch (IOException e) {
            throw LocalStorage.failure("read", path, e);
        }
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public long length() {
        return length;
    }

    @Override
    public int mergeGap() {
        return MERGE_GAP;
    }

    @Override
    public void read(long position, byte[] buffer, int offset, int length) {
        for (int done = 0; done < length; ) {
            int count = readSome(
                    position + done,
                    ByteBuffer.wrap(buffer, offset + done, Math.min(length - done, MOST_BYTES_PER_CALL)));
            if (count < 0) {
                throw new InvalidFileException(
                        InvalidFileException.Reason.TRUNCATED,
                        location,
                        "it ends before byte " + (position + length),
                        null);
            }
            done += count;
        }
    }

    private int readSome(long position, ByteBuffer target) {
        try {
            return channel.read(target, position).get();
        } catch (ExecutionException e) {
            throw LocalStorage.failure("read", location, Objects.requireNonNullElse(e.getCause(), e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw LocalStorage.failure("read", location, e);
        }
    }

    @Override
    public void close() {
        try {
            channel.close();
        } catch (IOException e) {
            throw LocalStorage.failure("close", location, e);
        }
    }

    private static final class CallingThreadExecutor extends AbstractExecutorService {
        @Override
        public void execute(Runnable task) {
            task.run();
        }

        @Override
        public void shutdown() {}

        @Override
        public List<Runnable> shutdownNow() {
            return List.of();
        }

        @Override
        public boolean isShutdown() {
            return false;
        }

        @Override
        public boolean isTerminated() {
            return false;
        }

        @Override
        public boolean awaitTermination(long timeout, TimeUnit unit) {
            return false;
        }
    }
}
