package io.staffa.table.internal.log;

import io.staffa.format.StaffaException;
import io.staffa.table.Version;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The versions of a table that are still kept. */
public record History(Log log) {
    /** Returns those up to one, oldest first. */
    public List<Version> upTo(long last) {
        List<Long> numbers =
                log.versions().stream().filter(number -> number <= last).toList();
        return Call.each(
                        log.storage(),
                        log.root(),
                        numbers,
                        (storage, number) -> new Log(storage, log.root()).header(number))
                .stream()
                .flatMap(Optional::stream)
                .map(ManifestHeader::version)
                .toList();
    }

    public Manifest open(long number) {
        return log.ifKept(number, () -> log.open(number)).orElseThrow(() -> notKept(number));
    }

    /** Returns the number of the version that was the newest at a time. */
    public long versionAt(Instant time) {
        List<Long> versions = log.versions();
        int low = 0;
        for (int high = versions.size(); low < high; ) {
            int middle = (low + high) >>> 1;
            if (log.header(versions.get(middle))
                    .filter(header -> header.version().committed().isAfter(time))
                    .isPresent()) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        if (low == 0) {
            Version oldest = versions.stream()
                    .flatMap(number -> log.header(number).stream())
                    .findFirst()
                    .orElseThrow(log::noCommit)
                    .version();
            throw new StaffaException(
                    log.root() + " has no version from " + time + " or before. The oldest that it keeps is version "
                            + oldest.number() + ", of " + oldest.committed());
        }
        return versions.get(low - 1);
    }

    public StaffaException notKept(long number) {
        List<Long> versions = log.versions();
        if (versions.isEmpty()) {
            return log.noCommit();
        }
        long newest = versions.get(versions.size() - 1);
        return new StaffaException(log.root()
                + (number < 1 || number > newest ? " has no version " : " no longer keeps version ")
                + number
                + (versions.size() == 1 ? ". It has only version " : ". It has versions " + versions.get(0) + " to ")
                + newest);
    }
}
