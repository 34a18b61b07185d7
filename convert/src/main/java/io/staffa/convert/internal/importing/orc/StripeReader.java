package io.staffa.convert.internal.importing.orc;

import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.DataReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.impl.DataReaderProperties;
import org.apache.orc.impl.InStream;
import org.apache.orc.impl.OrcCodecPool;
import org.apache.orc.impl.ReaderImpl;
import org.apache.orc.impl.RecordReaderUtils;
import org.apache.orc.impl.SchemaEvolution;
import org.apache.orc.impl.StreamName;
import org.apache.orc.impl.TreeReaderFactory;
import org.apache.orc.impl.reader.StripePlanner;
import org.apache.orc.impl.reader.tree.BatchReader;
import org.apache.orc.impl.reader.tree.TypeReader.ReadPhase;
import org.jspecify.annotations.Nullable;

/**
 * Drives the library's decoders over a file's stripes. Its own record reader offers no way to give them strict streams,
 * or a time zone other than the JVM's.
 */
final class StripeReader implements Closeable {
    private static final int MOST_READ_BYTES = 1 << 30;

    private final Iterator<StripeInformation> stripes;
    private final boolean[] included;
    private final BatchReader decoders;
    private final DataReader data;
    private final StripePlanner planner;
    private long rowsLeft;

    /** Reads the columns whose ids are set in {@code columns}, or all. */
    StripeReader(ReaderImpl file, FileSystem files, Path path, boolean @Nullable [] columns) throws IOException {
        stripes = file.getStripes().iterator();
        SchemaEvolution evolution =
                new SchemaEvolution(file.getSchema(), null, file.options().include(columns));
        included = evolution.getFileIncluded();
        // The library's change of calendar stays off: it goes through text and loses the era.
        boolean proleptic = file.writerUsedProlepticGregorian();
        decoders = TreeReaderFactory.createRootReader(
                evolution.getReaderSchema(),
                new TreeReaderFactory.ReaderContext()
                        .setSchemaEvolution(evolution)
                        .fileFormat(file.getFileVersion())
                        .useUTCTimestamp(true)
                        .setProlepticGregorian(proleptic, proleptic)
                        .setEncryption(file.getEncryption()));
        data = RecordReaderUtils.createDefaultDataReader(DataReaderProperties.builder()
                .withCompression(InStream.options()
                        .withCodec(OrcCodecPool.getCodec(file.getCompressionKind()))
                        .withBufferSize(file.getCompressionSize()))
                .withFileSystem(files)
                .withPath(path)
                .withFile(file.takeFile())
                .withMaxDiskRangeChunkLimit(MOST_READ_BYTES)
                .build());
        planner = new Planner(file, data);
    }

    /** Fills the batch, or returns false at the end. */
    boolean next(VectorizedRowBatch batch) throws IOException {
        while (rowsLeft == 0) {
            if (!stripes.hasNext()) {
                return false;
            }
            StripeInformation stripe = stripes.next();
            rowsLeft = stripe.getNumberOfRows();
            if (rowsLeft > 0) {
                planner.clearStreams();
                planner.parseStripe(stripe, included).readData(null, null, false, ReadPhase.ALL);
                decoders.startStripe(planner, ReadPhase.ALL);
            }
        }
        int rows = (int) Math.min(rowsLeft, batch.getMaxSize());
        decoders.setVectorColumnCount(batch.getDataColumnCount());
        decoders.nextBatch(batch, rows, ReadPhase.ALL);
        batch.size = rows;
        rowsLeft -= rows;
        return true;
    }

    @Override
    public void close() throws IOException {
        data.close();
    }

    private static final class Planner extends StripePlanner {
        Planner(ReaderImpl file, DataReader data) {
            super(file.getSchema(), file.getEncryption(), data, file.getWriterVersion(), true, MOST_READ_BYTES);
        }

        @Override
        public @Nullable InStream getStream(StreamName name) throws IOException {
            InStream stream = super.getStream(name);
            return stream == null ? null : new StrictStream(name, stream);
        }

        /** Old files state none. */
        @Override
        public String getWriterTimezone() {
            String zone = super.getWriterTimezone();
            return zone.isEmpty() ? "UTC" : zone;
        }
    }
}
