package io.staffa.format.internal.file;

import io.staffa.format.Schema;
import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.Bytes;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.key.BoundaryKeys;
import io.staffa.format.internal.sort.RowOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Footer layout: its own {@code varint} offset in the file, the {@code u32} fingerprint, then sections, each {@code string name, u8 required,
 * varint length} and its content. {@code docs/format.md} gives the contents.
 */
public final class FooterCodec {
    private static final int MAX_BLOCKLET_ROWS = 1 << 20;
    /** A chunk has at least a header and zone statistics, and this is less than their checksums and fields. */
    private static final int LEAST_CHUNK_BYTES = 12;

    private static final String SCHEMA = "schema";
    private static final String BLOCKLETS = "blocklets";
    private static final String COLUMNS = "columns";
    private static final String KEY = "key";
    private static final String INDEXES = "indexes";
    private static final String METADATA = "metadata";
    private static final String MEMBER = "member";
    private static final Set<String> KNOWN = Set.of(SCHEMA, BLOCKLETS, COLUMNS, KEY, INDEXES, METADATA, MEMBER);

    private FooterCodec() {}

    public static ByteWriter write(Footer footer, long offset) {
        ByteWriter out = new ByteWriter();
        out.writeVarint(offset);
        out.writeInt((int) footer.fingerprint());
        section(SCHEMA, true, out, content -> SchemaCodec.write(footer.schema(), content));
        section(BLOCKLETS, true, out, content -> {
            content.writeVarint(footer.blocklets().size());
            for (Footer.Blocklet blocklet : footer.blocklets()) {
                content.writeVarint(blocklet.rows());
                content.writeVarint(blocklet.bytes());
                content.writeVarint(blocklet.keyBytes());
            }
        });
        section(COLUMNS, true, out, content -> {
            for (Footer.Column column : footer.columns()) {
                column.metadata().writeTo(content);
                content.writeVarint(column.statistics().remaining());
                content.writeBytes(
                        column.statistics().array(),
                        column.statistics().position(),
                        column.statistics().remaining());
            }
        });
        if (footer.sortKey().size() > 0) {
            section(KEY, false, out, content -> writeKey(footer, content));
        }
        if (!footer.indexes().isEmpty()) {
            section(INDEXES, false, out, content -> footer.indexes().forEach(index -> writeIndex(index, content)));
        }
        if (footer.tableMember()) {
            section(MEMBER, true, out, content -> {});
        }
        if (!footer.metadata().isEmpty()) {
            section(
                    METADATA,
                    false,
                    out,
                    content -> new TreeMap<>(footer.metadata()).forEach((key, value) -> {
                        content.writeString(key);
                        content.writeString(value);
                    }));
        }
        return out;
    }

    static Footer read(ByteReader in, long offset) {
        MalformedException.check(in.readVarint() == offset, "bytes were added or lost before the footer");
        long fingerprint = Integer.toUnsignedLong(Bytes.intAt(in.array(), in.take(Integer.BYTES)));
        Map<String, ByteReader> sections = new HashMap<>();
        while (in.remaining() > 0) {
            String name = in.readString();
            if (in.readByte() != 0 && !KNOWN.contains(name)) {
                throw MalformedException.unknown("required section \"" + name + "\"");
            }
            sections.put(name, in.readSized());
        }
        Schema schema = SchemaCodec.read(required(sections, SCHEMA));
        List<Footer.Blocklet> blocklets = readBlocklets(required(sections, BLOCKLETS));
        List<Footer.Column> columns = new ArrayList<>();
        for (ByteReader section = required(sections, COLUMNS); section.remaining() > 0; ) {
            columns.add(new Footer.Column(Extent.read(section, 0), section.readSized()));
        }
        checkPlaces(blocklets, columns, offset);
        ByteReader key = sections.get(KEY);
        RowOrder sortKey = key == null ? RowOrder.NONE : readSortKey(key, schema);
        BoundaryKeys keys = key == null ? BoundaryKeys.of(List.of()) : new BoundaryKeys(key);
        MalformedException.check(
                keys.size() == (key == null ? 0 : 2 * blocklets.size()), "the key index has the wrong length");
        List<Footer.IndexEntry> indexes = new ArrayList<>();
        for (ByteReader section = sections.get(INDEXES); section != null && section.remaining() > 0; ) {
            indexes.add(readIndex(section, schema));
        }
        Map<String, String> metadata = new TreeMap<>();
        for (ByteReader section = sections.get(METADATA); section != null && section.remaining() > 0; ) {
            metadata.put(section.readString(), section.readString());
        }
        return new Footer(
                schema,
                blocklets,
                columns,
                sortKey,
                keys,
                indexes,
                Collections.unmodifiableMap(metadata),
                sections.containsKey(MEMBER),
                fingerprint);
    }

    private static void section(String name, boolean required, ByteWriter out, Consumer<ByteWriter> writer) {
        ByteWriter content = new ByteWriter();
        writer.accept(content);
        out.writeString(name);
        out.writeByte(required ? 1 : 0);
        out.writeSized(content);
    }

    private static ByteReader required(Map<String, ByteReader> sections, String name) {
        ByteReader section = sections.get(name);
        if (section == null) {
            throw new MalformedException("the section \"" + name + "\" is missing");
        }
        return section;
    }

    private static List<Footer.Blocklet> readBlocklets(ByteReader in) {
        List<Footer.Blocklet> blocklets = new ArrayList<>();
        long firstRow = 0;
        long offset = Trailer.MAGIC_BYTES;
        for (int count = in.readLength(); count > 0; count--) {
            Footer.Blocklet blocklet = new Footer.Blocklet(
                    firstRow, in.readCount(MAX_BLOCKLET_ROWS), offset, in.readVarint(), in.readCount(1 << 30));
            MalformedException.check(blocklet.rows() > 0, "a blocklet is empty");
            blocklets.add(blocklet);
            firstRow += blocklet.rows();
            offset += blocklet.bytes();
        }
        return blocklets;
    }

    /** Ties what is sized by the counts of blocklets and columns, or by the lengths of blocks, to the file's size. */
    private static void checkPlaces(List<Footer.Blocklet> blocklets, List<Footer.Column> columns, long footerOffset) {
        for (Footer.Blocklet blocklet : blocklets) {
            MalformedException.check(
                    blocklet.bytes() >= (long) LEAST_CHUNK_BYTES * columns.size() + blocklet.keyBytes()
                            && blocklet.bytes() <= footerOffset - blocklet.offset(),
                    "a blocklet has an impossible size");
        }
        long unclaimed = footerOffset;
        for (Footer.Column column : columns) {
            Extent metadata = column.metadata();
            unclaimed -= metadata.length();
            MalformedException.check(
                    metadata.offset() >= 0 && metadata.offset() <= footerOffset - metadata.length() && unclaimed >= 0,
                    "a position lies outside the file");
        }
    }

    private static void writeKey(Footer footer, ByteWriter out) {
        out.writeVarint(footer.sortKey().size());
        for (int i = 0; i < footer.sortKey().size(); i++) {
            out.writeVarint(footer.sortKey().columns()[i]);
            out.writeByte(footer.sortKey().descending()[i] ? 1 : 0);
        }
        footer.blockletKeys().writeTo(out);
    }

    private static RowOrder readSortKey(ByteReader in, Schema schema) {
        int[] columns = new int[in.readLength()];
        boolean[] descending = new boolean[columns.length];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = readFlatColumn(in, schema);
            descending[i] = in.readByte() != 0;
        }
        return new RowOrder(columns, descending);
    }

    private static void writeIndex(Footer.IndexEntry index, ByteWriter out) {
        out.writeString(index.kind());
        out.writeVarint(index.columns().size());
        index.columns().forEach(out::writeVarint);
        out.writeVarint(index.bytes());
        index.header().writeTo(out);
    }

    private static Footer.IndexEntry readIndex(ByteReader in, Schema schema) {
        String kind = in.readString();
        List<Integer> columns = Stream.generate(() -> readFlatColumn(in, schema))
                .limit(in.readLength())
                .toList();
        MalformedException.check(!columns.isEmpty(), "an index has no column");
        return new Footer.IndexEntry(kind, columns, in.readVarint(), Extent.read(in, 0));
    }

    private static int readFlatColumn(ByteReader in, Schema schema) {
        int column = in.readCount(schema.positionCount() - 1);
        MalformedException.check(
                !schema.field(column).type().kind().isNested(), "a key or index is on a nested column");
        return column;
    }
}
