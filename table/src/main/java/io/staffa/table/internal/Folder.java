package io.staffa.table.internal;

import io.staffa.format.storage.Storage;
import io.staffa.table.Table;
import java.util.List;

public final class Folder {
    public static Table open(Storage storage, List<String> locations) {
        throw new UnsupportedOperationException();
    }
}
