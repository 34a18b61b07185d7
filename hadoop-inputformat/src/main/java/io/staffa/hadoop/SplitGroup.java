package io.staffa.hadoop;

import io.staffa.reader.Split;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;

/**
 * One task's splits of files on a Hadoop FileSystem.
 *
 * @param hosts those that hold all of them, if any do
 */
public record SplitGroup(List<Split> splits, List<String> hosts) {
    /**
     * Cuts splits where their files' blocks end, and packs those that share a host into groups of up to so many bytes. A
     * group has a blocklet at least, and 256 splits at most.
     */
    public static List<SplitGroup> pack(Configuration configuration, List<? extends Split> splits, long bytes) {
        return new SplitPacker(configuration, blockBytes -> bytes).pack(splits);
    }

    /** As {@link #pack(Configuration, List, long)}, in groups of one block, or within a job's least and greatest split size. */
    public static List<SplitGroup> pack(Configuration job, List<? extends Split> splits) {
        return new SplitPacker(
                        job,
                        blockBytes -> Math.max(
                                job.getLong(FileInputFormat.SPLIT_MINSIZE, 1),
                                job.getLong(FileInputFormat.SPLIT_MAXSIZE, blockBytes)))
                .pack(splits);
    }
}
