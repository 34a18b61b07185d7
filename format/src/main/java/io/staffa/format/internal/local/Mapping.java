package io.staffa.format.internal.local;

import io.staffa.format.internal.bytes.Bytes;
import java.io.IOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.channels.FileChannel.MapMode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.StampedLock;

/**
 * A file that is mapped into memory. A copy from there needs no system call, and is fast however the file came into the page
 * cache. Thread-safe.
 *
 * <p>Java 17 lets go of a mapping, and with it a removed file's room on the disk, only in some later collection. The ways to do it
 * at once differ by release, and so are called by reflection.
 */
final class Mapping implements AutoCloseable {
    private static final int PART_BITS = 30;
    private static final boolean HAS_ARENAS = Runtime.version().feature() >= 22;

    private final List<ByteBuffer> parts = new ArrayList<>();
    private final List<AutoCloseable> releases = new ArrayList<>();

    /** Reading memory that is no longer mapped would end the process. */
    private final StampedLock lock = new StampedLock();

    /** The JIT cannot put a call of this in line. Inside a large caller, the loop ran at a fifth of its speed in many JVMs. */
    private final MethodHandle copyWords;

    private final long length;

    Mapping(FileChannel file, long length) throws IOException {
        this.length = length;
        try {
            copyWords = MethodHandles.lookup()
                    .findStatic(
                            Mapping.class,
                            "copyWords",
                            MethodType.methodType(
                                    void.class, ByteBuffer.class, int.class, byte[].class, int.class, int.class));
            for (long start = 0; start < length; start += 1 << PART_BITS) {
                long size = Math.min(1 << PART_BITS, length - start);
                parts.add((HAS_ARENAS ? mapInArena(file, start, size) : mapWithCleaner(file, start, size))
                        .order(ByteOrder.LITTLE_ENDIAN));
            }
        } catch (IOException | ReflectiveOperationException e) {
            close();
            throw new IOException(e);
        }
    }

    private ByteBuffer mapWithCleaner(FileChannel file, long start, long size)
            throws IOException, ReflectiveOperationException {
        Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        Object unsafe = instance.get(null);
        Method clean = unsafe.getClass().getMethod("invokeCleaner", ByteBuffer.class);
        ByteBuffer part = file.map(MapMode.READ_ONLY, start, size);
        releases.add(() -> clean.invoke(unsafe, part));
        return part;
    }

    private ByteBuffer mapInArena(FileChannel file, long start, long size) throws ReflectiveOperationException {
        Class<?> arenas = Class.forName("java.lang.foreign.Arena");
        AutoCloseable arena = (AutoCloseable) arenas.getMethod("ofShared").invoke(null);
        releases.add(arena);
        Method map = FileChannel.class.getMethod("map", MapMode.class, long.class, long.class, arenas);
        return (ByteBuffer) map.getReturnType()
                .getMethod("asByteBuffer")
                .invoke(map.invoke(file, MapMode.READ_ONLY, start, size, arena));
    }

    /** Returns false if the bytes must be read from the file, which then also says what is wrong with them. */
    @SuppressWarnings("ReachabilityFenceUsage")
    boolean copy(long position, byte[] buffer, int offset, int count) {
        long last = position + count - 1;
        if (count < Long.BYTES || position < 0 || last >= length || position >>> PART_BITS != last >>> PART_BITS) {
            return false;
        }
        long stamp = lock.readLock();
        try {
            if (parts.isEmpty()) {
                return false;
            }
            copyWords.invokeExact(
                    parts.get((int) (position >>> PART_BITS)),
                    (int) position & ((1 << PART_BITS) - 1),
                    buffer,
                    offset,
                    count);
            // If the file was cut or the disk failed, the JVM throws only when it next runs code of its own.
            // Making an empty array of arrays is such code, which no compiler puts in line.
            Reference.reachabilityFence(new byte[0][count & 1]);
            return true;
        } catch (InternalError fault) {
            return false;
        } catch (RuntimeException | Error e) {
            throw e;
        } catch (Throwable neverThrown) {
            throw new AssertionError(neverThrown);
        } finally {
            lock.unlockRead(stamp);
        }
    }

    /** The JVM survives a fault in a single load. On ARM, one in its bulk copy ends the process. */
    static void copyWords(ByteBuffer part, int start, byte[] buffer, int offset, int count) {
        int last = count - Long.BYTES;
        for (int done = 0; done < last; done += Long.BYTES) {
            Bytes.putLong(buffer, offset + done, part.getLong(start + done));
        }
        Bytes.putLong(buffer, offset + last, part.getLong(start + last));
    }

    @Override
    public void close() throws IOException {
        long stamp = lock.writeLock();
        try {
            parts.clear();
            for (AutoCloseable release : releases) {
                release.close();
            }
        } catch (Exception e) {
            throw new IOException(e);
        } finally {
            releases.clear();
            lock.unlockWrite(stamp);
        }
    }
}
