package io.staffa.tools.internal.command;

import io.staffa.convert.internal.printing.TextLiterals;
import io.staffa.convert.internal.storage.Location;
import io.staffa.format.StaffaException;
import io.staffa.table.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that pick an earlier version of a table. */
final class VersionOptions {
    @Spec(Spec.Target.MIXEE)
    @SuppressWarnings("NullAway.Init")
    CommandSpec spec;

    @Option(
            names = "--version",
            paramLabel = "N",
            description = "Read this version of a table, as staffa history lists it.")
    @Nullable
    Long number;

    @Option(
            names = "--at",
            paramLabel = "TIME",
            description = "Read a table as it was then, as in '2025-03-01 14:05' or 2025-03-01T14:05:00+02:00."
                    + " Without an offset it is in UTC, and a date alone is the start of that day.")
    @Nullable
    String time;

    boolean isChosen() {
        return number != null || time != null;
    }

    /** Refuses a choice of version for a file or folder, which has none. */
    void requireTable(Location location) {
        if (isChosen() && !location.isTable() && location.stat().isPresent()) {
            throw new StaffaException(location.name() + (location.isFolder() ? " is a plain folder" : " is one file")
                    + ", and only a table has versions. Leave out " + (number != null ? "--version" : "--at"));
        }
    }

    /** Opens a file, a folder, or the chosen version of a table. */
    Table open(Location location) {
        if (number != null && time != null) {
            throw new ParameterException(spec.commandLine(), "Give only one of --version and --at");
        }
        requireTable(location);
        if (time != null) {
            Instant instant = parse(time);
            try (Table newest = location.openTable()) {
                return newest.atTime(instant);
            }
        }
        if (number != null) {
            try (Table newest = location.openTable()) {
                return newest.atVersion(number);
            }
        }
        return location.openTable();
    }

    private Instant parse(String text) {
        try {
            return TextLiterals.instant(text);
        } catch (StaffaException e) {
            throw new ParameterException(spec.commandLine(), "--at: " + e.getMessage(), e);
        }
    }
}
