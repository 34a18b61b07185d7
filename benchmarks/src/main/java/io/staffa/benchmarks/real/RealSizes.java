package io.staffa.benchmarks.real;

import io.staffa.benchmarks.contender.staffa.StaffaContender;
import io.staffa.benchmarks.contender.vortex.VortexPeer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes a data set in each format, and reads each file back before it takes its size. */
public final class RealSizes {
    private RealSizes() {}

    /** Returns the bytes of the file of each of these contenders that takes part. */
    public static Map<String, Long> measure(DataSet set, Path source, List<String> contenders, Path scratch)
            throws Exception {
        Map<String, RealFormat> formats = Map.ofEntries(
                Map.entry(StaffaContender.DEFAULT_NAME, new StaffaFormat()),
                Map.entry("parquet-default", new ParquetFormat(Tuning.DEFAULT)),
                Map.entry("parquet-compact", new ParquetFormat(Tuning.COMPACT)),
                Map.entry("orc-default", new OrcFormat(Tuning.DEFAULT)),
                Map.entry("orc-compact", new OrcFormat(Tuning.COMPACT)),
                Map.entry(VortexPeer.NAME, new VortexFormat()));
        RealTable table = set.load(source);
        Map<String, Long> sizes = new LinkedHashMap<>();
        for (String name : contenders) {
            RealFormat format = formats.get(name);
            if (format != null) {
                sizes.put(name, checkedSize(format, table, scratch.resolve(set.key() + "." + name)));
            }
        }
        return sizes;
    }

    static long checkedSize(RealFormat format, RealTable table, Path file) throws Exception {
        format.write(table, file);
        RealTable readBack = table.emptied();
        format.read(file, readBack);
        if (!readBack.equals(table)) {
            throw new IllegalStateException(file.getFileName() + " does not hold the rows that were written to it");
        }
        return Files.size(file);
    }
}
