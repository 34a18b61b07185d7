package io.staffa.format.internal.index.inverted;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.index.Index;
import io.staffa.format.internal.index.IndexKind;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.internal.io.Place;
import io.staffa.format.internal.stream.PageDirectory;
import io.staffa.format.internal.stream.StreamWriter;
import io.staffa.format.internal.stream.ValueList;

/**
 * Header layout: three page directories. The first two are stream {@code d}: the distinct values in ascending
 * order, and the running total of their rows. The third is stream {@code r}: the row ids in (value, row) order,
 * those of NULL last. Its zones take runs of increments where runs are long, and packed gaps where they are not.
 */
public final class InvertedIndexKind implements IndexKind {
    @Override
    public String name() {
        return "inverted";
    }

    @Override
    public void write(ColumnVector values, ByteWriter pages, ByteWriter header) {
        for (ColumnVector stream : Postings.of(values).streams()) {
            StreamWriter.write(stream, pages).writeTo(header);
        }
    }

    @Override
    public Index open(ByteReader header, long origin, DataType type, Place place, Cache cache) {
        return new InvertedIndex(
                new ValueList(PageDirectory.read(header, origin, place), type, cache),
                new ValueList(PageDirectory.read(header, origin, place), DataType.BIGINT, cache),
                PageDirectory.read(header, origin, place));
    }
}
