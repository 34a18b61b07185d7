package io.staffa.format.internal.index;

import io.staffa.format.ColumnVector;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Checksums;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.stream.PageDirectory;
import io.staffa.format.internal.stream.StreamWriter;
import java.util.List;

/** Where an index's bytes go. */
public interface IndexOutput {
    /** Appends whole blocks, and returns the offset of the first. */
    long append(ByteWriter blocks);

    /** Appends {@code content} and its checksum. */
    default Extent appendBlock(ByteWriter content) {
        Checksums.seal(content, 0);
        return new Extent(append(content), content.size());
    }

    /** Appends streams, and then a header of {@code varint} bytes before it and their directories. */
    default Extent appendStreams(List<ColumnVector> streams) {
        ByteWriter pages = new ByteWriter();
        List<PageDirectory> directories = streams.stream()
                .map(stream -> StreamWriter.write(stream, pages))
                .toList();
        append(pages);
        ByteWriter header = new ByteWriter();
        header.writeVarint(pages.size());
        directories.forEach(directory -> directory.writeTo(header));
        return appendBlock(header);
    }

    static IndexOutput to(ByteWriter out) {
        return blocks -> {
            out.writeBytes(blocks);
            return (long) out.size() - blocks.size();
        };
    }
}
