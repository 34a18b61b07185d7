package io.staffa.table.internal.log;

import io.staffa.format.InvalidFileException;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.value.StoredValues;
import io.staffa.format.storage.Storage;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a table keeps what: manifests in {@code _staffa}, leases in {@code _staffa/writers}, files in {@code data}. */
public record Log(Storage storage, String root) {
    public static final String FOLDER = "_staffa";

    private static final String DATA = "data";
    private static final Pattern MANIFEST = Pattern.compile("(0[0-9]{18})\\.manifest");
    /** With no separator and no leading dot, a name cannot leave the data folder. */
    private static final Pattern DATA_NAME = Pattern.compile("[0-9A-Za-z][0-9A-Za-z._-]*");

    public boolean exists() {
        return isFolder(root) && isFolder(folder());
    }

    /** Returns whether the root is a folder of only hidden names, and the data folder that a late task may make. */
    public boolean isBare() {
        return isFolder(root)
                && list(root).stream()
                        .allMatch(entry -> entry.isHidden()
                                || (entry.folder()
                                        && entry.name().equals(DATA)
                                        && list(dataFolder()).stream().allMatch(Storage.Entry::isUnpublished)));
    }

    public String folder() {
        return child(FOLDER);
    }

    public String writersFolder() {
        return folder() + "/writers";
    }

    public String dataFolder() {
        return child(DATA);
    }

    public String dataFile(String name) {
        if (!DATA_NAME.matcher(name).matches()) {
            throw new InvalidFileException(
                    InvalidFileException.Reason.DAMAGED,
                    root,
                    "its manifest names " + StoredValues.show(name) + ", which is no file of its data folder",
                    null);
        }
        return dataFolder() + "/" + name;
    }

    public String manifestFile(long version) {
        return folder() + "/" + manifestName(version);
    }

    public static String manifestName(long version) {
        return String.format(Locale.ROOT, "%019d.manifest", version);
    }

    /** Returns what lies in a folder, which need not exist. */
    public List<Storage.Entry> list(String folder) {
        return isFolder(folder) ? storage.list(folder) : List.of();
    }

    /** Returns the committed versions that are still kept, oldest first. */
    public List<Long> versions() {
        // A listing is not atomic: it can miss both a new manifest and the old one that a vacuum then removes.
        List<Long> versions = listVersions();
        return versions.isEmpty() ? listVersions() : versions;
    }

    private List<Long> listVersions() {
        return list(folder()).stream()
                .map(entry -> MANIFEST.matcher(entry.name()))
                .filter(Matcher::matches)
                .map(name -> Long.valueOf(name.group(1)))
                .sorted()
                .toList();
    }

    /** Returns the newest version, or 0 if there is none. */
    public long newestVersion() {
        return versions().stream().reduce(0L, Math::max);
    }

    public Manifest open(long version) {
        return new Manifest(storage, manifestFile(version), version);
    }

    /** Returns the newest manifest, or null if there is none. */
    public @Nullable Manifest openNewest() {
        for (long version = newestVersion(); version > 0; ) {
            try {
                return open(version);
            } catch (StaffaException e) {
                // A commit and a vacuum may have come between the listing and the opening.
                long failed = version;
                version = newestVersion();
                if (version <= failed) {
                    throw e;
                }
            }
        }
        return null;
    }

    /** Returns part of a manifest, or nothing if a vacuum has removed it. */
    public <T> Optional<T> read(long version, Function<Manifest, T> part) {
        try (Manifest manifest = open(version)) {
            return Optional.of(part.apply(manifest));
        } catch (StaffaException e) {
            if (storage.stat(manifestFile(version)).isPresent()) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** Returns the files of the data folder that no manifest names, and no writer may yet commit. */
    public List<String> unreferencedFiles() {
        List<Storage.Entry> inData = list(dataFolder());
        return unneeded(inData, Lease.holders(this)).stream()
                .map(Storage.Entry::location)
                // A vacuum or a failed writer may have removed it since.
                .filter(location -> storage.stat(location).isPresent())
                .toList();
    }

    /**
     * Returns those of the data folder's files that neither a manifest nor one of some writers accounts for. List the
     * files before the writers: one takes its lease before it writes, and commits before it gives that up.
     */
    public List<Storage.Entry> unneeded(List<Storage.Entry> inData, List<Lease.Holder> writers) {
        Set<String> named = namedFiles();
        Set<String> ids = Lease.idsOf(writers);
        return inData.stream()
                .filter(entry -> !entry.isHidden()
                        && !entry.folder()
                        && !named.contains(entry.name())
                        && !ids.contains(Drafts.writerOf(entry.name())))
                .toList();
    }

    /** Reads the manifests until the last one listed is still there, which proves that the listing missed none. */
    private Set<String> namedFiles() {
        Set<String> named = new HashSet<>();
        for (boolean complete = false; !complete; ) {
            List<Long> versions = versions();
            if (versions.isEmpty()) {
                throw noCommit();
            }
            for (long version : versions) {
                Optional<Set<String>> names = read(version, Manifest::names);
                names.ifPresent(named::addAll);
                complete = names.isPresent();
            }
        }
        return named;
    }

    /** Refuses anything in the table's folder that is not the table's, whose rows a reader would silently miss. */
    public void refuseStrays() {
        list(root).stream()
                .filter(entry -> !(entry.folder() && entry.name().equals(DATA)) && mayHoldRows(entry))
                .map(Storage.Entry::location)
                .findFirst()
                .ifPresent(location -> {
                    throw new StaffaException(location + " lies in the table " + root
                            + ", but is no part of it. Move it out, and append any rows that it holds");
                });
    }

    public StaffaException noCommit() {
        return new StaffaException(
                exists()
                        ? "The table " + root
                                + " has no commit yet. Its first write is still running, or failed and must be run again,"
                                + " or its manifests were lost."
                                + " A vacuum removes what a killed one left, 15 minutes after its death"
                        : root + " is not a table, as it has no " + FOLDER + " log. Create the table first");
    }

    private boolean mayHoldRows(Storage.Entry entry) {
        return !entry.isHidden()
                && (!entry.folder() || list(entry.location()).stream().anyMatch(this::mayHoldRows));
    }

    private String child(String name) {
        return root + (root.isEmpty() || root.endsWith("/") ? "" : "/") + name;
    }

    private boolean isFolder(String location) {
        return storage.stat(location).filter(Storage.Entry::folder).isPresent();
    }
}
