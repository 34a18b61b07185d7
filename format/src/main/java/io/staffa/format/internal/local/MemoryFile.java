package io.staffa.format.internal.local;

import io.staffa.format.internal.bytes.ByteWriter;
import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** A storage of one file, in memory, whatever it is called. */
public final class MemoryFile implements Storage {
    private final String name;
    private volatile byte[] content;

    public MemoryFile(String name, byte[] content) {
        this.name = name;
        this.content = content;
    }

    public byte[] bytes() {
        return content;
    }

    @Override
    public InputFile open(String location) {
        return new Input(name, content);
    }

    @Override
    public OutputFile create(String location, IfExists ifExists) {
        ByteWriter written = new ByteWriter();
        return new OutputFile() {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                written.writeBytes(bytes, offset, length);
            }

            @Override
            public void publish() {
                content = Arrays.copyOf(written.array(), written.size());
            }

            @Override
            public InputFile readBack() {
                return new Input(name, Arrays.copyOf(written.array(), written.size()));
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public Optional<Entry> stat(String location) {
        return content.length == 0 ? Optional.empty() : Optional.of(new Entry(name, content.length, false));
    }

    @Override
    public List<Entry> list(String folder) {
        return stat(folder).stream().toList();
    }

    @Override
    public void delete(String location) {
        content = new byte[0];
    }

    private record Input(String location, byte[] content) implements InputFile {
        @Override
        public long length() {
            return content.length;
        }

        @Override
        public void read(long position, byte[] buffer, int offset, int length) {
            requireWithin(position, length);
            System.arraycopy(content, (int) position, buffer, offset, length);
        }

        @Override
        public int mergeGap() {
            return 0;
        }

        @Override
        public void close() {}
    }
}
