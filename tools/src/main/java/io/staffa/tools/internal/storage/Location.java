package io.staffa.tools.internal.storage;

import io.staffa.format.storage.Storage;
import io.staffa.reader.StaffaReader;
import io.staffa.table.DataFile;
import io.staffa.table.Table;
import java.util.Optional;
import java.util.regex.Pattern;

/** A path or URI as the user typed it, and the storage that it lies on. */
public record Location(Storage storage, String name) {
    /** A colon alone may be part of a local name, and one letter before it is a drive. */
    private static final Pattern SCHEME = Pattern.compile("[A-Za-z][A-Za-z0-9+.-]+:/");

    /** Gives a URI to Hadoop, and takes anything else as a local path. */
    public static Location of(String name) {
        return new Location(isUri(name) ? HadoopClient.storage() : Storage.local(), name);
    }

    /** Returns whether a name starts with a scheme. */
    public static boolean isUri(String name) {
        return SCHEME.matcher(name).lookingAt();
    }

    /** Returns what lies here, if anything. */
    public Optional<Storage.Entry> stat() {
        return storage.stat(name);
    }

    /** Returns whether a folder lies here. */
    public boolean isFolder() {
        return stat().map(Storage.Entry::folder).orElse(false);
    }

    /** Opens the file or folder. */
    public Table openTable() {
        return Table.open(storage, name);
    }

    /** Opens the file. */
    public StaffaReader openFile() {
        return StaffaReader.open(storage, name);
    }

    /** Opens one of the folder's files. */
    public StaffaReader openFile(DataFile file) {
        return StaffaReader.open(storage, file.location());
    }
}
