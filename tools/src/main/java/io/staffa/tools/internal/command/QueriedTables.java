package io.staffa.tools.internal.command;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.StaffaException;
import io.staffa.table.Table;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The files, folders and tables that one query names. Each is opened once, so all references to it see one snapshot. */
final class QueriedTables implements AutoCloseable {
    private final VersionOptions version;
    private final Map<String, Table> byPlace = new LinkedHashMap<>();
    private @Nullable Location withoutVersions;
    private int tables;

    QueriedTables(VersionOptions version) {
        this.version = version;
    }

    /** A chosen version or time applies to tables, so that one can be joined with a file. */
    Table open(Location location) {
        return byPlace.computeIfAbsent(placeOf(location), place -> {
            if (version.isChosen() && !location.isTable()) {
                withoutVersions = location;
                return location.openTable();
            }
            if (++tables > 1 && version.number != null) {
                throw new StaffaException(
                        "The query names several tables, and each numbers its own versions. Give --at in place of --version");
            }
            return version.open(location);
        });
    }

    /** Refuses a choice of version that applies to nothing. */
    void requireVersionUsed() {
        if (version.isChosen() && tables == 0) {
            Optional.ofNullable(withoutVersions).ifPresent(version::requireTable);
            throw new StaffaException(
                    "The query names no table, and only a table has versions. Leave out --version and --at");
        }
    }

    List<Table> all() {
        return List.copyOf(byPlace.values());
    }

    @Override
    public void close() {
        byPlace.values().forEach(Table::close);
    }

    private static String placeOf(Location location) {
        try {
            if (location.name().startsWith("file:/")) {
                return Path.of(location.name().substring("file:".length()))
                        .toRealPath()
                        .toString();
            }
            return location.isLocal()
                    ? Path.of(location.name()).toRealPath().toString()
                    : location.name().replaceFirst("/+$", "");
        } catch (IOException | InvalidPathException toldOnOpening) {
            return location.name();
        }
    }
}
