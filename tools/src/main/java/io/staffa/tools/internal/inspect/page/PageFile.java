package io.staffa.tools.internal.inspect.page;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.convert.internal.storage.Location;
import io.staffa.format.StaffaException;
import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import java.util.Arrays;
import java.util.Optional;

/** Where a page goes, and what becomes of a file that is already there. */
public record PageFile(Location location, Storage.IfExists ifExists) {
    /** Returns a place that is free or holds an earlier page, and refuses any other. */
    public static PageFile sparingOtherFiles(Location location) {
        Optional<Storage.Entry> existing = location.stat();
        if (existing.isPresent() && !isPage(location)) {
            throw new StaffaException(location.name()
                    + " exists, and is not a page that inspect wrote. Name another file, or give --overwrite");
        }
        return new PageFile(location, existing.isPresent() ? Storage.IfExists.REPLACE : Storage.IfExists.FAIL);
    }

    /** Writes the page, which appears whole or not at all. */
    public void write(String page) {
        byte[] bytes = page.getBytes(UTF_8);
        try (OutputFile out = location.storage().create(location.name(), ifExists)) {
            out.write(bytes, 0, bytes.length);
            out.publish();
        }
    }

    private static boolean isPage(Location location) {
        byte[] expected = Page.START.getBytes(UTF_8);
        try (InputFile file = location.storage().open(location.name())) {
            byte[] start = new byte[(int) Math.min(expected.length, file.length())];
            file.read(0, start, 0, start.length);
            return Arrays.equals(start, expected);
        }
    }
}
