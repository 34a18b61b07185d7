package io.staffa.table.internal;

import io.staffa.format.storage.Storage;
import io.staffa.table.DataFile;
import java.util.List;

public record Listing(List<DataFile> files) {
    public static Listing of(Storage storage, List<String> locations) {
        throw new UnsupportedOperationException();
    }
}
