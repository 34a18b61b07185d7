package io.staffa.service.internal.tables;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.InputFile;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.util.concurrent.locks.StampedLock;

/** A local file that is read through memory, and never changes. */
final class MappedFile implements InputFile {
    private static final int PAGE_BYTES = 4096;

    private final String location;
    private final MappedByteBuffer bytes;

    /** Reading memory that is no longer mapped would end the process. */
    private final StampedLock mapping = new StampedLock();

    private boolean closed;

    MappedFile(String location, MappedByteBuffer bytes) {
        this.location = location;
        this.bytes = bytes;
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public long length() {
        return bytes.capacity();
    }

    @Override
    public void read(long position, byte[] buffer, int offset, int length) {
        requireWithin(position, length);
        long stamp = mapping.readLock();
        try {
            if (closed) {
                throw new StaffaException("Cannot read " + location + ": it is closed");
            }
            bytes.get((int) position, buffer, offset, length);
        } catch (InternalError e) {
            throw InputFile.endsBefore(location, position + length, e);
        } finally {
            mapping.unlockRead(stamp);
        }
    }

    @Override
    public int mergeGap() {
        return PAGE_BYTES;
    }

    /** Java 17 would keep the mapping, and with it a removed file's room on the disk, until some later collection. */
    @Override
    public void close() {
        long stamp = mapping.writeLock();
        try {
            if (!closed) {
                closed = true;
                Class<?> unsafe = Class.forName("sun.misc.Unsafe");
                Field instance = unsafe.getDeclaredField("theUnsafe");
                instance.setAccessible(true);
                unsafe.getMethod("invokeCleaner", ByteBuffer.class).invoke(instance.get(null), bytes);
            }
        } catch (ReflectiveOperationException leftToTheCollector) {
            // A later Java may not allow it.
        } finally {
            mapping.unlockWrite(stamp);
        }
    }
}
