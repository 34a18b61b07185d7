package io.staffa.table.internal.log;

import io.staffa.format.internal.bytes.ByteReader;
import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.internal.bytes.MalformedException;
import io.staffa.reader.internal.source.DeletedRows;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * What some commits changed since a checkpoint. Files are known by slot: a checkpoint's have their row numbers there, and
 * later ones have higher numbers, in their order. It is filled once, and then never changed.
 *
 * @param layouts numbered on from those before
 * @param deleted by slot, rows that were not deleted before
 */
record Patch(
        List<Layout> layouts,
        NavigableMap<Integer, FileEntry> added,
        NavigableSet<Integer> removed,
        NavigableMap<Integer, DeletedRows> deleted,
        NavigableMap<String, String> marks) {

    Patch() {
        this(new ArrayList<>(), new TreeMap<>(), new TreeSet<>(), new TreeMap<>(), new TreeMap<>());
    }

    /** Returns the one patch that does what some do in turn. A file that came and went leaves no trace. */
    static Patch ofAll(List<Patch> patches) {
        Patch all = new Patch();
        for (Patch next : patches) {
            all.layouts.addAll(next.layouts);
            all.added.putAll(next.added);
            next.deleted.forEach((slot, rows) -> all.deleted.merge(slot, rows, DeletedRows::with));
            for (int slot : next.removed) {
                all.deleted.remove(slot);
                if (all.added.remove(slot) == null) {
                    all.removed.add(slot);
                }
            }
            all.marks.putAll(next.marks);
        }
        return all;
    }

    Patch then(Patch next) {
        return ofAll(List.of(this, next));
    }

    byte[] encode() {
        ByteWriter out = new ByteWriter();
        writeList(layouts, out, layout -> writeText(LayoutCodec.of(layout), out));
        writeList(added.entrySet(), out, file -> {
            out.writeVarint(file.getKey());
            file.getValue().writeTo(out);
        });
        writeList(removed, out, slot -> out.writeVarint(slot));
        writeList(deleted.entrySet(), out, rows -> {
            out.writeVarint(rows.getKey());
            FileEntry.writeSized(rows.getValue().toBytes(), out);
        });
        writeText(marks, out);
        return out.toByteArray();
    }

    static Patch decode(byte[] bytes, String location) {
        return LogFiles.decode(location, () -> {
            ByteReader in = new ByteReader(bytes, 0, bytes.length);
            Supplier<Integer> slot = () -> in.readCount(Integer.MAX_VALUE - 1);
            Patch patch = new Patch();
            patch.layouts.addAll(readList(in, () -> LayoutCodec.parse(readText(in))));
            for (int left = in.readLength(); left > 0; left--) {
                patch.added.put(slot.get(), FileEntry.read(in));
            }
            patch.removed.addAll(readList(in, slot));
            for (int left = in.readLength(); left > 0; left--) {
                patch.deleted.put(
                        slot.get(), DeletedRows.of(ByteBuffer.wrap(FileEntry.bytesOf(in.readSized())), location));
            }
            patch.marks.putAll(readText(in));
            MalformedException.check(in.remaining() == 0, "bytes follow its patch");
            return patch;
        });
    }

    static <T> void writeList(Collection<T> items, ByteWriter out, Consumer<T> writer) {
        out.writeVarint(items.size());
        items.forEach(writer);
    }

    static <T> List<T> readList(ByteReader in, Supplier<T> reader) {
        List<T> items = new ArrayList<>();
        for (int left = in.readLength(); left > 0; left--) {
            items.add(reader.get());
        }
        return items;
    }

    private static void writeText(Map<String, String> text, ByteWriter out) {
        writeList(text.entrySet(), out, entry -> {
            out.writeString(entry.getKey());
            out.writeString(entry.getValue());
        });
    }

    private static Map<String, String> readText(ByteReader in) {
        Map<String, String> text = new HashMap<>();
        for (int left = in.readLength(); left > 0; left--) {
            text.put(in.readString(), in.readString());
        }
        return text;
    }
}
