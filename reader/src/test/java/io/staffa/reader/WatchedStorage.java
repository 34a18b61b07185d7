package io.staffa.reader;

import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** The local file system, which tells a listener of each read before making it. */
record WatchedStorage(Consumer<InputFile.Range> listener) implements Storage {
    @Override
    public InputFile open(String location) {
        InputFile file = Storage.local().open(location);
        return new InputFile() {
            @Override
            public String location() {
                return file.location();
            }

            @Override
            public long length() {
                return file.length();
            }

            @Override
            public void read(long position, byte[] buffer, int offset, int length) {
                listener.accept(new Range(position, length));
                file.read(position, buffer, offset, length);
            }

            @Override
            public int mergeGap() {
                return file.mergeGap();
            }

            @Override
            public void close() {
                file.close();
            }
        };
    }

    @Override
    public OutputFile create(String location, IfExists ifExists) {
        return Storage.local().create(location, ifExists);
    }

    @Override
    public Optional<Entry> stat(String location) {
        return Storage.local().stat(location);
    }

    @Override
    public List<Entry> list(String folder) {
        return Storage.local().list(folder);
    }

    @Override
    public void delete(String location) {
        Storage.local().delete(location);
    }
}
