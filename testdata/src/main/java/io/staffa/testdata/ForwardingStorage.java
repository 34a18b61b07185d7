package io.staffa.testdata;

import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import io.staffa.format.storage.Storage.Entry;
import io.staffa.format.storage.Storage.IfExists;
import java.util.List;
import java.util.Optional;

/** Another storage's files, with steps that a test can put before their reads and writes. */
public class ForwardingStorage implements Storage {
    private final Storage real;

    public ForwardingStorage(Storage real) {
        this.real = real;
    }

    protected void beforeRead(String location, long position, int length) {}

    protected void beforeWrite() {}

    protected void beforePublish() {}

    protected int mergeGapOf(InputFile file) {
        return file.mergeGap();
    }

    @Override
    public InputFile open(String location) {
        InputFile file = real.open(location);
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
                beforeRead(location, position, length);
                file.read(position, buffer, offset, length);
            }

            @Override
            public int mergeGap() {
                return mergeGapOf(file);
            }

            @Override
            public void close() {
                file.close();
            }
        };
    }

    @Override
    public OutputFile create(String location, IfExists ifExists) {
        OutputFile file = real.create(location, ifExists);
        return new OutputFile() {
            @Override
            public void write(byte[] bytes, int offset, int length) {
                beforeWrite();
                file.write(bytes, offset, length);
            }

            @Override
            public void publish() {
                beforePublish();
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
