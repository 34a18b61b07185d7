package io.staffa.benchmarks.contender.staffa;

import io.staffa.benchmarks.contender.RemoteContender;
import io.staffa.benchmarks.data.Column;
import io.staffa.benchmarks.data.LineItems;
import io.staffa.benchmarks.workload.RemoteQuery;
import io.staffa.reader.FileLayout;
import io.staffa.reader.StaffaReader;
import io.staffa.s3.S3Storage;
import io.staffa.table.Table;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import software.amazon.awssdk.services.s3.S3Client;

/** Staffa through {@link S3Storage}, with defaults and a sort key. Only lookups by other columns have hash indexes. */
public record RemoteStaffa(boolean indexed) implements RemoteContender {
    private static final String EXTENSION = ".staffa";

    /** Returns where in a bucket the file or table lies. */
    public static String location(String bucket, int files) {
        return "s3://" + bucket + "/" + nameOf(files);
    }

    /** Returns how many bytes some columns take in all the files under a folder. */
    public static long bytesOf(List<Column> columns, Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(file -> file.toString().endsWith(EXTENSION))
                    .flatMap(file -> columnsOf(file).stream())
                    .filter(column ->
                            Column.names(columns).contains(column.field().name()))
                    .mapToLong(FileLayout.Column::bytes)
                    .sum();
        }
    }

    @Override
    public String name() {
        return StaffaContender.DEFAULT_NAME + (indexed ? "-hash" : "");
    }

    @Override
    public boolean runs(RemoteQuery query) {
        return query.usesIndex() == indexed;
    }

    @Override
    public void write(LineItems data, Path folder, int files) {
        WriterOptions options = indexed
                ? StaffaContender.BY_KEY.index("hash:l_partkey").index("hash:l_extendedprice")
                : StaffaContender.BY_KEY;
        StaffaContender.write(data, schema -> new Layout(files).create(folder.resolve(nameOf(files)), schema, options));
    }

    @Override
    public Opener opener(S3Client client, String bucket, Path folder, int files) {
        String location = location(bucket, files);
        return () -> files == 1
                ? new StaffaSession(StaffaReader.open(new S3Storage(client), location))
                : new StaffaSession(Table.open(new S3Storage(client), location));
    }

    private static String nameOf(int files) {
        return files == 1 ? "lineitem" + EXTENSION : "lineitem";
    }

    private static List<FileLayout.Column> columnsOf(Path file) {
        try (StaffaReader reader = StaffaReader.open(file)) {
            return reader.layout().columns();
        }
    }
}
