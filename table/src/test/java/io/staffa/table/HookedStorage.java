package io.staffa.table;

import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import java.util.List;
import java.util.Optional;

/** Real files, with a step that runs before each opening, read, creation and write, and may throw. */
record HookedStorage(Storage real, Runnable hook) implements Storage {
    @Override
    public InputFile open(String location) {
        hook.run();
        InputFile file = real.open(location);
        return new InputFile() {
            @Override
            public String location() {
                return location;
            }

            @Override
            public long length() {
                return file.length();
            }

            @Override
            public int mergeGap() {
                return file.mergeGap();
            }

            @Override
            public void read(long position, byte[] buffer, int offset, int length) {
                hook.run();
                file.read(position, buffer, offset, length);
            }

            @Override
            public void close() {
                file.close();
            }
        };
    }

    @Override
    public OutputFile create(String location, IfExists ifExists) {
        hook.run();
        OutputFile file = real.create(location, ifExists);
        return new OutputFile() {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                hook.run();
                file.write(bytes, offset, length);
            }

            @Override
            public void publish() {
                file.publish();
            }

            @Override
            public InputFile readBack() {
                return file.readBack();
            }

            @Override
            public void close() {
                file.close();
            }
        };
    }

    @Override
    public Optional<Entry> stat(String location) {
        return real.stat(location);
    }

    @Override
    public List<Entry> list(String folder) {
        return real.list(folder);
    }

    @Override
    public void delete(String location) {
        real.delete(location);
    }
}
