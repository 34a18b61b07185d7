package io.staffa.convert.internal.importing;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses the folders of other systems' tables, whose files still hold rows that were deleted or never committed. */
final class ForeignTables {
    private static final Map<String, String> LOGS = new TreeMap<>(Map.of(
            "_delta_log", "a Delta table",
            ".hoodie", "a Hudi table",
            "_spark_metadata", "the output of a Spark stream"));

    private static final Pattern ICEBERG_VERSION = Pattern.compile("v?\\d.*\\.metadata\\.json(\\.gz)?");
    private static final Pattern ACID_FOLDER =
            Pattern.compile("base_(-?\\d+)(?:_v\\d+)?|(?:delete_)?delta_(\\d+)_\\d+(?:_\\d+)?(?:_v\\d+)?");
    private static final Pattern ACID_FILE =
            Pattern.compile("_orc_acid_version|_metadata_acid|bucket_\\d+.*|\\d{6}_\\d+.*");
    private static final int ACID_DIGITS = 7;

    /** @param sign what gives it away */
    private record Found(String root, String kind, String sign) {
        StaffaException refusal() {
            return new StaffaException(root + " is " + kind + ", as " + sign + " shows. Its files may hold rows that"
                    + " were deleted or never committed. Read it with the system that wrote it, save the rows to a"
                    + " plain folder, and import that");
        }
    }

    private final Map<String, Optional<Found>> folders = new HashMap<>();
    private final Set<String> tablesWithNamedFile = new HashSet<>();

    /** Checks a folder that the user named, and those around it. */
    void checkNamedFolder(Location folder) {
        checkFolder(resolved(folder));
        around(folder).ifPresent(table -> {
            throw table.refusal();
        });
    }

    /** One file is asked for by itself, but several, as a shell's pattern gives, stand for the table. */
    void checkNamedFile(Location file) {
        around(file).ifPresent(table -> {
            if (!tablesWithNamedFile.add(table.root)) {
                throw table.refusal();
            }
        });
    }

    void checkFolder(Location folder) {
        at(folder).ifPresent(table -> {
            throw table.refusal();
        });
    }

    /** What lies under a hidden name, such as the log itself, is none of the table's rows. */
    private Optional<Found> around(Location named) {
        Location child = resolved(named);
        for (Location folder : child.ancestors().toList()) {
            if (Inputs.isHidden(nameOf(child), true)) {
                break;
            }
            Optional<Found> table = at(folder);
            if (table.isPresent()) {
                return table;
            }
            child = folder;
        }
        return Optional.empty();
    }

    private Optional<Found> at(Location folder) {
        return folders.computeIfAbsent(folder.name(), name -> recognize(folder));
    }

    private static Optional<Found> recognize(Location folder) {
        for (Map.Entry<String, String> log : LOGS.entrySet()) {
            if (child(folder, log.getKey()).isFolder()) {
                return Optional.of(new Found(folder.name(), log.getValue(), log.getKey()));
            }
        }
        if (holds(child(folder, "metadata"), ICEBERG_VERSION)) {
            return Optional.of(new Found(folder.name(), "an Iceberg table", "its metadata folder"));
        }
        Matcher acid = ACID_FOLDER.matcher(nameOf(folder));
        // Hive pads its numbers. Others, as in base_2024 or delta_20240101_20240131, need Hive's files to count.
        if (acid.matches()
                && (acid.group(acid.start(1) < 0 ? 2 : 1).length() == ACID_DIGITS || holds(folder, ACID_FILE))) {
            String table = folder.ancestors().findFirst().orElse(folder).name();
            return Optional.of(new Found(table, "a Hive ACID table or partition", acid.group()));
        }
        return Optional.empty();
    }

    private static boolean holds(Location folder, Pattern names) {
        try {
            return folder.isFolder()
                    && folder.storage().list(folder.name()).stream()
                            .map(Storage.Entry::name)
                            .anyMatch(names.asMatchPredicate());
        } catch (StaffaException e) {
            // A folder beside the input may be someone else's, and closed.
            return false;
        }
    }

    /** A link may lead into a table. */
    private static Location resolved(Location named) {
        try {
            return !named.isLocal()
                    ? named
                    : new Location(
                            named.storage(), Path.of(named.name()).toRealPath().toString());
        } catch (IOException e) {
            // A pipe has no real path, and a missing file fails when it is read.
            return named;
        }
    }

    private static Location child(Location folder, String name) {
        return new Location(folder.storage(), folder.name() + (folder.name().endsWith("/") ? "" : "/") + name);
    }

    private static String nameOf(Location location) {
        List<String> steps = Inputs.steps(location.name());
        return steps.isEmpty() ? "" : steps.get(steps.size() - 1);
    }
}
