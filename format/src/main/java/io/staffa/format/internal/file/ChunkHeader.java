package io.staffa.format.internal.file;

import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.io.Place;
import io.staffa.format.internal.stream.PageDirectory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The block that ends a chunk. Layout: {@code varint bytes before it, u8 form, varint model}, the directory of the
 * data pages, the dictionary's directory or the {@code varint} reference column where the form has one, the extent
 * of the zone statistics, {@code varint indexes}, and each index's {@code string kind, varint bytes} and header
 * extent. Offsets count from the chunk's start.
 *
 * @param model one more than the position of the column's text model, or 0 for none
 * @param reference the column whose values the data are differences from, or -1
 */
public record ChunkHeader(
        long start,
        int model,
        PageDirectory data,
        @Nullable PageDirectory dictionary,
        int reference,
        Extent zoneStatistics,
        List<IndexEntry> indexes) {
    private static final int VALUES = 0;
    private static final int DICTIONARY = 1;
    private static final int DIFFERENCE = 2;

    /** An index on the chunk, whose pages and header take {@code bytes}. */
    public record IndexEntry(String kind, long bytes, Extent header) {}

    static ChunkHeader read(ByteReader in, long offset, Place place) {
        long start = offset - in.readVarint();
        int form = in.readByte();
        if (form > DIFFERENCE) {
            throw MalformedException.unknown("chunk form " + form);
        }
        int model = in.readCount(Integer.MAX_VALUE);
        PageDirectory data = PageDirectory.read(in, start, place.withPart("page"));
        PageDirectory dictionary =
                form == DICTIONARY ? PageDirectory.read(in, start, place.withPart("dictionary")) : null;
        int reference = form == DIFFERENCE ? in.readCount(Integer.MAX_VALUE) : -1;
        Extent zoneStatistics = Extent.read(in, start);
        List<IndexEntry> indexes = new ArrayList<>();
        for (int count = in.readLength(); count > 0; count--) {
            indexes.add(new IndexEntry(in.readString(), in.readVarint(), Extent.read(in, start)));
        }
        return new ChunkHeader(start, model, data, dictionary, reference, zoneStatistics, indexes);
    }

    /** Ends the chunk that {@code chunk} holds from its start, and returns where the header lies in it. */
    public Extent appendTo(ByteWriter chunk) {
        ByteWriter out = new ByteWriter();
        out.writeVarint(chunk.size());
        out.writeByte(dictionary != null ? DICTIONARY : reference >= 0 ? DIFFERENCE : VALUES);
        out.writeVarint(model);
        data.writeTo(out);
        if (dictionary != null) {
            dictionary.writeTo(out);
        } else if (reference >= 0) {
            out.writeVarint(reference);
        }
        zoneStatistics.writeTo(out);
        out.writeVarint(indexes.size());
        for (IndexEntry index : indexes) {
            out.writeString(index.kind);
            out.writeVarint(index.bytes);
            index.header.writeTo(out);
        }
        return Extent.append(out, chunk);
    }
}
