package io.staffa.format.internal.index;

import io.staffa.format.DataType;
import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.io.Place;
import io.staffa.format.internal.io.Source;
import io.staffa.format.internal.stream.PageDirectory;
import java.util.List;
import java.util.stream.Stream;

/**
 * Where an index, or a part of one, lies and what it covers.
 *
 * @param header the block being opened
 * @param types the types of the indexed columns
 */
public record IndexSite(Source source, Extent header, IndexKind kind, List<DataType> types, long rows, Place place) {
    public Index open() {
        return source.readBlock(header, place, in -> kind.open(in, this));
    }

    public IndexSite at(Extent otherHeader) {
        return new IndexSite(source, otherHeader, kind, types, rows, place);
    }

    /** Refuses an index without one entry per row. That also bounds a walk of a tree whose nodes share children. */
    public void checkEntries(long entries) {
        MalformedException.check(entries == rows, "the index does not have one entry for each row");
    }

    public Schema entrySchema() {
        return Entries.schema(kind, types);
    }

    /** Reads the directories that {@link IndexOutput#appendStreams} wrote. */
    public List<PageDirectory> readStreams(ByteReader in, int count) {
        long origin = header.offset() - in.readVarint();
        return Stream.generate(() -> PageDirectory.read(in, origin, place))
                .limit(count)
                .toList();
    }

    public RuntimeException fault(RuntimeException cause) {
        return source.fault(cause, place, header.offset());
    }
}
