package io.staffa.table;

import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import io.staffa.testdata.ForwardingStorage;

/** Real files, with a step that runs before each opening, read, creation and write, and may throw. */
final class HookedStorage extends ForwardingStorage {
    private final Runnable hook;

    HookedStorage(Storage real, Runnable hook) {
        super(real);
        this.hook = hook;
    }

    @Override
    public InputFile open(String location) {
        hook.run();
        return super.open(location);
    }

    @Override
    protected void beforeRead(String location, long position, int length) {
        hook.run();
    }

    @Override
    public OutputFile create(String location, IfExists ifExists) {
        hook.run();
        return super.create(location, ifExists);
    }

    @Override
    protected void beforeWrite() {
        hook.run();
    }
}
