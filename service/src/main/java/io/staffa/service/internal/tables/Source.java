package io.staffa.service.internal.tables;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A table, folder or file, under the name that clients know it by.
 *
 * @param key the columns that name a row, or none to go by the {@link PrimaryKey}
 */
public record Source(String name, Storage storage, String location, List<String> key) {
    /** A colon parts a table's name from a row's key, and braces mark what a cluster client hashes. */
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.-]{0,127}");

    public Source {
        requireName(name);
    }

    public static void requireName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new StaffaException(
                    "'" + name + "' cannot be a table's name. Use up to 128 letters, digits, '_', '.' and '-'");
        }
    }
}
