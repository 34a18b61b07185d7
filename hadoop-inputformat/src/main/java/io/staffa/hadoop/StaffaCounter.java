package io.staffa.hadoop;

/** What a job read and skipped. Its first task also reports what was dropped before any task began. */
public enum StaffaCounter {
    /** The blocklets from which rows were decoded. */
    BLOCKLETS_READ,
    /** The input's other blocklets. */
    BLOCKLETS_SKIPPED,
    /** The bytes that tasks asked of the file system. */
    BYTES_READ,
    /** About how many bytes of the input no task asked for. */
    BYTES_SKIPPED
}
