package io.staffa.table.internal.log;

import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.file.Footer;
import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.internal.key.BoundaryKeys;
import io.staffa.format.internal.key.KeyRange;
import io.staffa.reader.internal.source.DeletedRows;
import io.staffa.reader.internal.source.FileIdentity;
import io.staffa.reader.internal.source.StoredSplit;
import io.staffa.reader.internal.source.Totals;
import io.staffa.table.TableOptions;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a table's log says of one data file.
 *
 * @param totals with the deleted rows
 * @param layout the number of the layout that it was written in, whose types its keys, bucket and Bloom filters have
 * @param bloomCuts where in the Bloom file each of its filters starts, and where the last ends
 * @param statistics those of each position of its schema, as its footer has them. A checkpoint keeps them apart
 */
public record FileEntry(
        String name,
        long fingerprint,
        Totals totals,
        int layout,
        int bucket,
        KeyRange keys,
        @Nullable String bloomFile,
        List<Long> bloomCuts,
        DeletedRows deleted,
        List<byte[]> statistics) {

    /** Returns what a finished file's footer says. */
    public static FileEntry describe(Log log, String name, int bucket) {
        try (StaffaFile file = StaffaFile.open(log.storage().open(log.dataFile(name)), new Cache(0))) {
            Footer footer = file.footer();
            BoundaryKeys keys = footer.blockletKeys();
            return new FileEntry(
                    name,
                    footer.fingerprint(),
                    new Totals(1, footer.rowCount(), file.source().length(), file.blockletCount(), file.zoneCount()),
                    0,
                    bucket,
                    keys.size() == 0
                            ? new KeyRange(new byte[0], new byte[0])
                            : new KeyRange(keys.bytesAt(0), keys.bytesAt(keys.size() - 1)),
                    null,
                    List.of(),
                    DeletedRows.NONE,
                    footer.columns().stream()
                            .limit(file.schema().positionCount())
                            .map(column -> bytesOf(column.statistics()))
                            .toList());
        }
    }

    public long liveRows() {
        return totals.rows() - deleted.count();
    }

    /** Returns about how large the file would be without its deleted rows. */
    public long liveBytes() {
        return (long) ((double) totals.bytes() * (double) liveRows() / (double) Math.max(1, totals.rows()));
    }

    public FileEntry withDeleted(DeletedRows rows) {
        return new FileEntry(name, fingerprint, totals, layout, bucket, keys, bloomFile, bloomCuts, rows, statistics);
    }

    FileEntry withLayout(int number) {
        return new FileEntry(
                name, fingerprint, totals, number, bucket, keys, bloomFile, bloomCuts, deleted, statistics);
    }

    public FileEntry withBlooms(String file, List<Long> cuts) {
        return new FileEntry(name, fingerprint, totals, layout, bucket, keys, file, cuts, deleted, statistics);
    }

    /** Returns the names of what it needs in the data folder. */
    Stream<String> names() {
        return bloomFile == null ? Stream.of(name) : Stream.of(name, bloomFile);
    }

    /** The alias is the file's schema under the table's names, if those differ. */
    public StoredSplit toSplit(Log log, @Nullable Schema alias) {
        return new StoredSplit(
                new FileIdentity(log.dataFile(name), fingerprint),
                totals,
                Map.of(),
                /* isMember= */ true,
                deleted,
                alias,
                null);
    }

    /** Writes all but the deleted rows. */
    void writeTo(ByteWriter out) {
        out.writeString(name);
        LongStream.of(fingerprint, totals.rows(), totals.bytes(), totals.blocklets(), totals.zones(), layout, bucket)
                .forEach(out::writeVarint);
        writeSized(keys.low(), out);
        writeSized(keys.high(), out);
        out.writeString(bloomFile == null ? "" : bloomFile);
        Patch.writeList(bloomCuts, out, out::writeVarint);
        Patch.writeList(statistics, out, bytes -> writeSized(bytes, out));
    }

    static FileEntry read(ByteReader in) {
        String name = in.readString();
        long fingerprint = in.readVarint();
        Totals totals = new Totals(
                1,
                in.readCount(Integer.MAX_VALUE),
                in.readVarint(),
                in.readCount(Integer.MAX_VALUE),
                in.readCount(Integer.MAX_VALUE));
        int layout = in.readCount(Integer.MAX_VALUE);
        int bucket = in.readCount(TableOptions.MAX_FILES);
        KeyRange keys = new KeyRange(bytesOf(in.readSized()), bytesOf(in.readSized()));
        String blooms = in.readString();
        return new FileEntry(
                name,
                fingerprint,
                totals,
                layout,
                bucket,
                keys,
                blooms.isEmpty() ? null : blooms,
                Patch.readList(in, in::readVarint),
                DeletedRows.NONE,
                Patch.readList(in, () -> bytesOf(in.readSized())));
    }

    static void writeSized(byte[] bytes, ByteWriter out) {
        out.writeVarint(bytes.length);
        out.writeBytes(bytes, 0, bytes.length);
    }

    static byte[] bytesOf(ByteReader in) {
        return Arrays.copyOfRange(in.array(), in.position(), in.position() + in.remaining());
    }
}
