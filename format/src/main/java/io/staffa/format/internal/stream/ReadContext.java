package io.staffa.format.internal.stream;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.io.Source;
import java.util.ArrayList;
import java.util.List;

/** What the stream readers of one thread share. */
public final class ReadContext {
    /** Small enough that the windows of many columns stay in the processor's cache. */
    private static final int MOST_READ_AHEAD = 64 << 10;

    private static final int READ_AHEAD_IN_ALL = 16 << 20;

    private Source source;
    private final LongDecoder decoder = new LongDecoder();
    private final List<StreamReader> readers = new ArrayList<>();
    private final List<StreamReader> inUse = new ArrayList<>();
    private final List<StreamReader> indexReaders = new ArrayList<>();
    private final Selection probe = new Selection();
    private final int[] positions = new int[ZONE_ROWS];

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

    /** Makes every reader forget what it has read, and returns about how much memory those in use keep. */
    public long release() {
        long retained = 0;
        for (StreamReader reader : inUse) {
            retained += reader.release();
        }
        inUse.clear();
        decoder.reset();
        return retained;
    }

    /** Frees native memory. */
    public void close() {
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
