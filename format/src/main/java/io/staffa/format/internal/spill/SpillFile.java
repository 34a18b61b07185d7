package io.staffa.format.internal.spill;

import static io.staffa.format.internal.Zones.ZONE_ROWS;

import io.staffa.format.Batch;
import io.staffa.format.ColumnVector;
import io.staffa.format.Schema;
import io.staffa.format.internal.Batches;
import io.staffa.format.internal.RowCutter;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Checksums;
import io.staffa.format.internal.encoding.LongDecoder;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.io.Place;
import io.staffa.format.internal.io.Source;
import io.staffa.format.internal.stream.QuickVectors;
import io.staffa.format.storage.OutputFile;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A temporary file of rows, in blocks that are each under a checksum. It is written, and then read any number of times. */
public final class SpillFile implements Run {
    private static final int MOST_BLOCK_ROWS = 4 * ZONE_ROWS;

    private final OutputFile file;
    private final Schema schema;
    private final RowCutter cutter;
    private final QuickVectors vectors = new QuickVectors();
    private final List<Extent> blocks = new ArrayList<>();
    private Batch pending;
    private ByteWriter bytes = new ByteWriter();
    private long widestBlock;

    SpillFile(OutputFile file, Schema schema, long blockBytes) {
        this.file = file;
        this.schema = schema;
        this.cutter = new RowCutter(MOST_BLOCK_ROWS, blockBytes);
        this.pending = new Batch(schema);
    }

    public void add(Batch rows) {
        cutter.fill(rows, () -> pending, this::writeBlock);
    }

    /** Ends the writing, and gives up the buffers and the descriptor: there may be more files than a process may open. */
    public void finish() {
        if (pending.rowCount() > 0) {
            writeBlock();
        }
        pending = new Batch(schema);
        bytes = new ByteWriter();
        file.readBack().close();
    }

    /** Returns the most memory that the rows of one block take. */
    long widestBlock() {
        return widestBlock;
    }

    private void writeBlock() {
        bytes.truncate(0);
        bytes.writeVarint(pending.rowCount());
        for (int column = 0; column < schema.size(); column++) {
            vectors.write(pending.column(column), 0, pending.rowCount(), bytes);
        }
        Checksums.seal(bytes, 0);
        file.write(bytes.array(), 0, bytes.size());
        blocks.add(
                new Extent(blocks.isEmpty() ? 0 : blocks.get(blocks.size() - 1).end(), bytes.size()));
        widestBlock = Math.max(widestBlock, pending.sizeInBytes());
        pending.clear();
    }

    @Override
    public Batches read() {
        Source source = new Source(file.readBack(), new Cache(0));
        Iterator<Extent> unread = blocks.iterator();
        LongDecoder decoder = new LongDecoder();
        return new Batches() {
            @Override
            public @Nullable Batch next() {
                return unread.hasNext()
                        ? source.readBlock(unread.next(), Place.of("block"), in -> parse(in, decoder))
                        : null;
            }

            @Override
            public void close() {
                source.close();
            }
        };
    }

    private Batch parse(ByteReader in, LongDecoder decoder) {
        int rows = in.readCount(MOST_BLOCK_ROWS);
        List<ColumnVector> columns = new ArrayList<>(schema.size());
        schema.fields().forEach(field -> columns.add(QuickVectors.read(in, field.type(), rows, decoder)));
        return new Batch(schema, columns);
    }

    @Override
    public void close() {
        file.close();
    }
}
