package io.staffa.service.internal.follow;

/**
 * Digests of what can change a table's rows with no word in the stream.
 *
 * @param columns their names and types, the key, and what is inside enums and composite types
 * @param partitions which there are, and their files
 * @param publication which it is, and when it was last altered
 * @param definitions when each column was last altered in any way
 * @param file the table's own
 */
record Fingerprint(String columns, String partitions, String publication, String definitions, String file) {
    static Fingerprint parse(String text) {
        String[] parts = text.split(" ", -1);
        return new Fingerprint(parts[0], parts[1], parts[2], parts[3], parts[4]);
    }

    String text() {
        return String.join(" ", columns, partitions, publication, definitions, file);
    }

    /** Fails unless the stream tells all that has happened to the rows since an earlier fingerprint. */
    void requireStreamedSince(Fingerprint earlier) {
        require(columns.equals(earlier.columns), "the columns, their types or the key have changed");
        require(partitions.equals(earlier.partitions), "a partition was added, removed, truncated or rewritten");
        require(publication.equals(earlier.publication), "the publication was changed");
        // ALTER TYPE ... USING changes both, even if the type stays. SET DEFAULT or VACUUM FULL changes only one.
        require(
                definitions.equals(earlier.definitions) || file.equals(earlier.file),
                "a column was altered and the table rewritten");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new SnapshotNeeded(otherwise);
        }
    }
}
