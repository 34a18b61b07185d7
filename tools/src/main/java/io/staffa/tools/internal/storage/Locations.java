package io.staffa.tools.internal.storage;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.storage.Storage;

/** Picks the storage for what the user typed. */
public final class Locations {
    private Locations() {}

    /** Gives a URI to Hadoop, and takes anything else as a local path. */
    public static Location of(String name) {
        return new Location(Location.isUri(name) ? HadoopClient.storage() : Storage.local(), name);
    }
}
