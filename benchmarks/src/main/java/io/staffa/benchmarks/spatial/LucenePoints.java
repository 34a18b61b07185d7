package io.staffa.benchmarks.spatial;

import io.staffa.benchmarks.data.Places;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.document.LatLonPoint;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.sandbox.search.LatLonPointPrototypeQueries;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.MMapDirectory;
import org.locationtech.jts.geom.Envelope;

/** One mapped segment that holds the points alone. A document's number is the place's id. */
final class LucenePoints implements Closeable {
    /** Lucene rounds coordinates to 32 bits. */
    static final double ERROR_DEGREES = 1e-7;
    /** Its haversine is approximate, too. */
    static final double ERROR_METRES = 0.5;

    private static final String FIELD = "p";
    private static final int BUFFER_MEGABYTES = 1024;

    private final Directory directory;
    private final DirectoryReader reader;
    private final IndexSearcher searcher;

    LucenePoints(Path folder) throws IOException {
        directory = new MMapDirectory(folder);
        reader = DirectoryReader.open(directory);
        searcher = new IndexSearcher(reader);
        searcher.setQueryCache(null); // Queries repeat, and nobody may keep answers.
    }

    static void write(Places places, Path folder) throws IOException {
        IndexWriterConfig settings = new IndexWriterConfig()
                .setOpenMode(IndexWriterConfig.OpenMode.CREATE)
                .setRAMBufferSizeMB(BUFFER_MEGABYTES)
                .setUseCompoundFile(false)
                .setMergePolicy(new LogDocMergePolicy()) // Keeps the documents in order.
                .setMergeScheduler(new SerialMergeScheduler());
        LatLonPoint point = new LatLonPoint(FIELD, 0, 0);
        Iterable<LatLonPoint> document = List.of(point);
        try (Directory directory = new MMapDirectory(folder);
                IndexWriter writer = new IndexWriter(directory, settings)) {
            for (int id = 0; id < places.count(); id++) {
                point.setLocationValue(places.latitude(id), places.longitude(id));
                writer.addDocument(document);
            }
            writer.forceMerge(1);
        }
    }

    long countInBox(Probe probe) throws IOException {
        Envelope box = probe.box();
        return searcher.count(
                LatLonPoint.newBoxQuery(FIELD, box.getMinY(), box.getMaxY(), box.getMinX(), box.getMaxX()));
    }

    long countInCircle(Probe probe) throws IOException {
        return searcher.count(
                LatLonPoint.newDistanceQuery(FIELD, probe.latitude(), probe.longitude(), Probe.RADIUS_METRES));
    }

    int[] nearest(Probe probe) throws IOException {
        return Arrays.stream(LatLonPointPrototypeQueries.nearest(
                                searcher, FIELD, probe.latitude(), probe.longitude(), Probe.NEAREST)
                        .scoreDocs)
                .mapToInt(hit -> hit.doc)
                .toArray();
    }

    @Override
    public void close() throws IOException {
        reader.close();
        directory.close();
    }
}
