package io.staffa.table.internal.log;

import io.staffa.format.InvalidFileException;
import io.staffa.format.StaffaException;
import io.staffa.format.internal.value.StoredValues;
import io.staffa.format.storage.Storage;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where a table keeps what: manifests in {@code _staffa}, leases in {@code _staffa/writers}, and the files that they name in {@code data}. */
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

    /** Returns the name that {@link #dataFile} was given. */
    public static String nameOf(String dataFile) {
        return dataFile.substring(dataFile.lastIndexOf('/') + 1);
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
        long hint = hint();
        return hint > 0 && isNewest(hint) ? hint : newestVersion(hint);
    }

    private long newestVersion(long hint) {
        long version = hint;
        for (long step = version > 0 && has(version) ? 1 : 0; step > 0; ) {
            if (has(version + step)) {
                version += step;
                step *= 2;
            } else if (step > 1) {
                step = 1;
            }
            // As in isNewest.
            else if (has(version)) {
                return version;
            } else {
                break;
            }
        }
        return versions().stream().reduce(0L, Math::max);
    }

    /** Returns the oldest version that is kept, given one that is not after it and one that is kept. */
    long oldestVersion(long least, long kept) {
        long low = least;
        for (long high = kept, probe = low; low < high; probe = (low + high) >>> 1) {
            if (has(probe)) {
                high = probe;
            } else {
                low = probe + 1;
            }
        }
        return low;
    }

    /** Returns a version that was committed after the newest that there is, or 0. */
    long lostVersion() {
        long hinted = hint();
        return hinted > newestVersion() ? hinted : 0;
    }

    /** Spares readers a listing. Racing writers may leave an older number, from which a reader finds its way. */
    void writeHint(long version) {
        Notes.writeAdvice(this, hintFile(), new Notes.Note(version, Instant.now()));
    }

    public String hintFile() {
        return folder() + "/newest";
    }

    long hint() {
        return Notes.readAdvice(this, hintFile()).map(Notes.Note::number).orElse(0L);
    }

    boolean has(long version) {
        return exists(manifestFile(version));
    }

    /** Versions are removed oldest first, so if this one is still there, the next was not missing for that reason. */
    boolean isNewest(long version) {
        return !has(version + 1) && has(version);
    }

    boolean exists(String location) {
        return storage.stat(location).isPresent();
    }

    public Manifest open(long version) {
        return new Manifest(this, version);
    }

    /** Returns the newest manifest, or null if there is none. */
    public @Nullable Manifest openNewest() {
        return openNewest(hint());
    }

    @Nullable
    Manifest openNewest(long hint) {
        Manifest hinted = hint > 0 ? openIfNewest(hint) : null;
        if (hinted != null) {
            return hinted;
        }
        for (long version = newestVersion(hint); version > 0; ) {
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

    /** Makes the checks of {@link #isNewest} while the manifest is being read. */
    private @Nullable Manifest openIfNewest(long version) {
        Call<Manifest> manifest = new Call<>(this, log -> log.open(version));
        boolean isNewest = false;
        try {
            isNewest = isNewest(version);
            return isNewest ? manifest.answer() : null;
        } catch (StaffaException leftForTheLongWay) {
            return null;
        } finally {
            if (!isNewest) {
                manifest.abandon(Manifest::close);
            }
        }
    }

    /** Returns part of a manifest, or nothing if a vacuum has removed it. */
    public <T> Optional<T> read(long version, Function<Manifest, T> part) {
        return ifKept(version, () -> {
            try (Manifest manifest = open(version)) {
                return part.apply(manifest);
            }
        });
    }

    public Optional<ManifestHeader> header(long version) {
        return ifKept(version, () -> Manifest.headerOf(this, version));
    }

    <T> Optional<T> ifKept(long version, Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (StaffaException e) {
            if (has(version)) {
                throw e;
            }
            return Optional.empty();
        }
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

    /** Starts {@link #refuseStrays} beside other calls. Its answer is that there are none. */
    Call<Boolean> checkStrays() {
        return new Call<>(this, asked -> {
            asked.refuseStrays();
            return true;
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

    boolean isFolder(String location) {
        return storage.stat(location).filter(Storage.Entry::folder).isPresent();
    }
}
