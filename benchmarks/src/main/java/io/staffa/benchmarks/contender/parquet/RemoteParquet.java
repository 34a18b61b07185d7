package io.staffa.benchmarks.contender.parquet;

import io.staffa.benchmarks.contender.RemoteContender;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.workload.RemoteQuery;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** parquet-java with vectored reads, on one file or on a folder that it lists. */
public final class RemoteParquet implements RemoteContender {
    /** Ends the name of a contender whose reads the benchmark plans. */
    public static final String PLANNED = "-planned";

    /** The footer's length, and the magic. */
    private static final int TRAILER_BYTES = 8;

    private final String name;
    private final Consumer<RowWriter.Builder> settings;
    private final Predicate<RemoteQuery> queries;
    private final boolean isPlanned;

    private RemoteParquet(
            String name, Consumer<RowWriter.Builder> settings, Predicate<RemoteQuery> queries, boolean isPlanned) {
        this.isPlanned = isPlanned;
        this.name = name;
        this.settings = settings;
        this.queries = queries;
    }

    /** The file of {@link ParquetPeer#compact}. */
    public static RemoteParquet compact(String name) {
        return new RemoteParquet(name, ParquetPeer::useDeltaEncodings, query -> true, false);
    }

    /** The file of {@link ParquetPeer#lookups}, whose row groups are too small to win a scan. */
    public static RemoteParquet lookups(String name, int rowsPerGroup, int rowsPerPage) {
        return new RemoteParquet(
                name,
                builder -> ParquetPeer.tuneForLookups(builder, rowsPerGroup, rowsPerPage),
                RemoteQuery::isBySortKey,
                false);
    }

    /** Between those two, so that a footer and a row group are each quick to fetch. Prices have Bloom filters too. */
    public static RemoteParquet balanced(String name, int rowsPerGroup, int rowsPerPage) {
        String price = Column.EXTENDED_PRICE.columnName();
        return new RemoteParquet(
                name,
                builder -> {
                    ParquetPeer.tuneForLookups(builder, rowsPerGroup, rowsPerPage);
                    builder.withBloomFilterEnabled(price, true).withBloomFilterNDV(price, rowsPerGroup);
                },
                query -> true,
                false);
    }

    /** Returns the same files, read with each step's ranges asked for together. */
    public RemoteParquet planned(Predicate<RemoteQuery> suited) {
        return new RemoteParquet(name, settings, suited, true);
    }

    @Override
    public String name() {
        return isPlanned ? name + PLANNED : name;
    }

    @Override
    public String filesName() {
        return name;
    }

    @Override
    public boolean runs(RemoteQuery query) {
        return queries.test(query);
    }

    @Override
    public void write(LineItems data, Path folder, int files) throws IOException {
        ParquetFolder.write(data, folder, files, settings);
    }

    /** The size of the tail read is a setting of S3 readers, and gets its best value: that of the longest footer. */
    @Override
    public Opener opener(S3Client client, String bucket, Path folder, int files) throws IOException {
        List<Path> written;
        try (Stream<Path> listed = Files.list(folder)) {
            written = listed.toList();
        }
        int tailBytes = TRAILER_BYTES + longestFooter(written);
        return () -> {
            List<String> keys = files == 1
                    ? List.of(written.get(0).getFileName().toString())
                    : client.listObjectsV2(request -> request.bucket(bucket)).contents().stream()
                            .map(S3Object::key)
                            .toList();
            return RemoteParquetSession.open(keys, isPlanned, key -> new S3InputFile(client, bucket, key, tailBytes));
        };
    }

    private static int longestFooter(List<Path> files) throws IOException {
        int longest = 0;
        for (Path path : files) {
            try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "r")) {
                file.seek(file.length() - TRAILER_BYTES);
                longest = Math.max(longest, Integer.reverseBytes(file.readInt()));
            }
        }
        return longest;
    }
}
