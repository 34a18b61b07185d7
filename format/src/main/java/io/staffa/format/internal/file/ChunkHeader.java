package io.staffa.format.internal.file;

import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.group.GroupSlot;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.io.Place;
import io.staffa.format.internal.stream.PageDirectory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The block that ends a chunk. Layout: {@code varint bytes before it, u8 form, u8 grouping, varint model}, the
 * directory of the data pages unless another column of its group holds them, its slot if it is in a group, the
 * dictionary's directory or the {@code varint} reference column where the form has one, the extent of the zone
 * statistics, {@code varint indexes}, and each index's {@code string kind, varint bytes} and header extent. Offsets
 * count from the chunk's start.
 *
 * @param model one more than the position of the column's text model, or 0 for none
 * @param reference the column whose values the data are differences from, or -1
 */
public record ChunkHeader(
        long start,
        int model,
        @Nullable PageDirectory data,
        @Nullable GroupSlot slot,
        @Nullable PageDirectory dictionary,
        int reference,
        Extent zoneStatistics,
        List<IndexEntry> indexes) {
    private static final int VALUES = 0;
    private static final int DICTIONARY = 1;
    private static final int DIFFERENCE = 2;
    private static final int OWN_PAGES = 0;
    private static final int GROUP_LEADER = 1;
    private static final int GROUP_MEMBER = 2;

    /** An index on the chunk, whose pages and header take {@code bytes}. */
    public record IndexEntry(String kind, long bytes, Extent header) {}

    static ChunkHeader read(ByteReader in, long offset, Place place) {
        long start = offset - in.readVarint();
        int form = in.readByte();
        int grouping = in.readByte();
        if (form > DIFFERENCE || grouping > GROUP_MEMBER) {
            throw MalformedException.unknown("chunk form " + form + "." + grouping);
        }
        int model = in.readCount(Integer.MAX_VALUE);
        PageDirectory data = grouping == GROUP_MEMBER ? null : PageDirectory.read(in, start, place.withPart("page"));
        GroupSlot slot = grouping == OWN_PAGES ? null : GroupSlot.read(in);
        PageDirectory dictionary =
                form == DICTIONARY ? PageDirectory.read(in, start, place.withPart("dictionary")) : null;
        int reference = form == DIFFERENCE ? in.readCount(Integer.MAX_VALUE) : -1;
        Extent zoneStatistics = Extent.read(in, start);
        List<IndexEntry> indexes = new ArrayList<>();
        for (int count = in.readLength(); count > 0; count--) {
            indexes.add(new IndexEntry(in.readString(), in.readVarint(), Extent.read(in, start)));
        }
        return new ChunkHeader(start, model, data, slot, dictionary, reference, zoneStatistics, indexes);
    }

    /** Ends the chunk that {@code chunk} holds from its start, and returns where the header lies in it. */
    public Extent appendTo(ByteWriter chunk) {
        ByteWriter out = new ByteWriter();
        out.writeVarint(chunk.size());
        out.writeByte(dictionary != null ? DICTIONARY : reference >= 0 ? DIFFERENCE : VALUES);
        out.writeByte(slot == null ? OWN_PAGES : data == null ? GROUP_MEMBER : GROUP_LEADER);
        out.writeVarint(model);
        if (data != null) {
            data.writeTo(out);
        }
        if (slot != null) {
            slot.writeTo(out);
        }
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
