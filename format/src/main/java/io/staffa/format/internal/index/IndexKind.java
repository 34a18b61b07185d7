package io.staffa.format.internal.index;

import io.staffa.format.ColumnVector;
import io.staffa.format.DataType;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.io.Cache;
import io.staffa.format.internal.io.Place;

/** A kind of index on a column chunk. Stateless. */
public interface IndexKind {
    /** Returns the name that users give and files store. */
    String name();

    /** Appends the index's pages to {@code pages}, and writes what {@link #open} reads to {@code header}. */
    void write(ColumnVector values, ByteWriter pages, ByteWriter header);

    /** Opens an index whose pages' offsets count from {@code origin}. */
    Index open(ByteReader header, long origin, DataType type, Place place, Cache cache);
}
