package io.staffa.format.internal;

import java.io.IOException;

/** Decides, for any storage, whether a file may be replaced by a user who cannot give the new one its group. */
public final class FileGroups {
    private FileGroups() {}

    /**
     * Fails unless the group may do just what all others may, so that nobody gains or loses access with it.
     *
     * @param permissions the old file's, as in {@code rw-r-----}
     */
    public static void requireDispensable(String group, String permissions, IOException refusal) throws IOException {
        if (!permissions.regionMatches(3, permissions, 6, 3)) {
            throw new IOException(
                    "its group " + group + " cannot be kept, which would change who can use it."
                            + " Replace it as a member of that group, or delete it first",
                    refusal);
        }
    }
}
