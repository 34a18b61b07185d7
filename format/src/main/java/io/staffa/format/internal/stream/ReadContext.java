package io.staffa.format.internal.stream;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.io.Prefetch;
import io.staffa.format.internal.io.Source;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the stream readers of one thread share. */
public final class ReadContext {
    /** Small enough that the windows of many columns stay in the processor's cache. */
    private static final int MOST_READ_AHEAD = 64 << 10;

    private static final int READ_AHEAD_IN_ALL = 16 << 20;
    private static final int MOST_FORESEEN = 16 << 20;

    private Source source;
    private final LongDecoder decoder = new LongDecoder();
    private final List<StreamReader> readers = new ArrayList<>();
    private final List<StreamReader> inUse = new ArrayList<>();
    private final List<StreamReader> indexReaders = new ArrayList<>();
    private final Selection probe = new Selection();
    private final int[] positions = new int[ZONE_ROWS];
    private @Nullable Prefetch foreseen;
    private long foreseenBytes;

    public ReadContext(Source source) {
        this.source = source;
    }

    /** Moves to another file, once every reader is released. */
    public void moveTo(Source other) {
        source = other;
    }

    public StreamReader newReader() {
        StreamReader reader = new StreamReader(this);
        readers.add(reader);
        return reader;
    }

    /** Returns one of the readers that indexes use for their streams. */
    public StreamReader indexReader(int number) {
        while (indexReaders.size() <= number) {
            indexReaders.add(newReader());
        }
        return indexReaders.get(number);
    }

    public Source source() {
        return source;
    }

    public LongDecoder decoder() {
        return decoder;
    }

    /** Asks remote storage at once for parts of an index. They serve this thread's next reads, and the oldest are let go. */
    public void foresee(List<Extent> extents) {
        if (foreseenBytes > MOST_FORESEEN / 2) {
            forget();
        }
        if (foreseen == null) {
            foreseen = new Prefetch(source, /* isAwaited= */ true);
        }
        foreseenBytes += foreseen.add(extents, MOST_FORESEEN - foreseenBytes);
    }

    /** Lets go of what was foreseen. */
    public void forget() {
        if (foreseen != null) {
            foreseen.close();
            foreseen = null;
            foreseenBytes = 0;
        }
    }

    /** Makes every reader forget what it has read, and returns about how much memory those in use keep. */
    public long release() {
        forget();
        long retained = 0;
        for (StreamReader reader : inUse) {
            retained += reader.release();
        }
        inUse.clear();
        decoder.reset();
        return retained;
    }

    /** Frees native memory, and what was foreseen. */
    public void close() {
        forget();
        readers.forEach(StreamReader::close);
    }

    void markInUse(StreamReader reader) {
        inUse.add(reader);
    }

    int mostReadAhead() {
        return Math.min(
                Math.max(MOST_READ_AHEAD, 16 * source.mergeGap()), READ_AHEAD_IN_ALL / Math.max(1, inUse.size()));
    }

    Selection probe() {
        return probe;
    }

    int[] positions() {
        return positions;
    }
}
