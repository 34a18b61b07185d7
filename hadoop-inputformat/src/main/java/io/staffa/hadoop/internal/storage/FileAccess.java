package io.staffa.hadoop.internal.storage;

import io.staffa.format.storage.OutputFile;
import java.io.IOException;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;

/** Replacing a file must not change who can read it. */
final class FileAccess {
    private FileAccess() {}

    /** Gives a new file the group, ACL, permissions and, if allowed, owner of the one that it will replace. */
    static void copy(FileSystem fileSystem, FileStatus old, Path path) throws IOException {
        FileStatus fresh = fileSystem.getFileStatus(path);
        if (!fresh.getGroup().equals(old.getGroup())) {
            try {
                fileSystem.setOwner(path, null, old.getGroup());
            } catch (AccessControlException notAMember) {
                OutputFile.requireDispensableGroup(
                        old.getGroup(), old.getPermission().toString(), notAMember);
            }
        }
        if (fresh.hasAcl()) {
            fileSystem.removeAcl(path);
        }
        if (old.hasAcl()) {
            fileSystem.modifyAclEntries(
                    path, fileSystem.getAclStatus(old.getPath()).getEntries());
        }
        // After the ACL, as the group's bits are then its mask.
        fileSystem.setPermission(path, old.getPermission());
        if (!fresh.getOwner().equals(old.getOwner())) {
            try {
                fileSystem.setOwner(path, old.getOwner(), null);
            } catch (AccessControlException notTheSuperuser) {
                // Only the superuser can give a file away. Anyone else owns what they write.
            }
        }
    }
}
