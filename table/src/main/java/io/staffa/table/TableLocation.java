package io.staffa.table;

import io.staffa.format.storage.Storage;
import io.staffa.table.internal.Tables;
import io.staffa.table.internal.log.Log;
import java.util.List;

/** Tells what lies at a location, without opening a data file. Each call asks the storage again. */
public record TableLocation(Storage storage, String location) {
    /** Returns whether it is a table, with or without a commit, rather than a plain folder, a file or nothing. */
    public boolean isTable() {
        return Tables.hasLog(storage, location);
    }

    /** Returns a table's newest version, which is 0 before its first commit and for anything else. */
    public long newestVersion() {
        return isTable() ? log().newestVersion() : 0;
    }

    /** Returns false where a table can be created: at nothing, an empty folder, or a table that has no commit. */
    public boolean holdsData() {
        return isTable() ? log().newestVersion() > 0 : storage.stat(location).isPresent() && !log().isBare();
    }

    /** Returns the files that {@link Table#open} would read. Unlike that, it takes a folder that has none. */
    public List<DataFile> files() {
        return Tables.list(storage, List.of(location));
    }

    private Log log() {
        return new Log(storage, location);
    }
}
