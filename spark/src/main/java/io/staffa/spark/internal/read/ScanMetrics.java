package io.staffa.spark.internal.read;

import java.io.Serializable;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** What a scan read and skipped. Spark's interface makes each metric by its class's name, so each has a class. */
public final class ScanMetrics {
    /** Some of a table. */
    record Share(long files, long blocklets, long zones) implements Serializable {
        static final Share NONE = new Share(0, 0, 0);
    }

    private record Value(String name, long value) implements CustomTaskMetric {}

    private abstract static class Sum extends CustomSumMetric {
        private final String description;

        Sum(String description) {
            this.description = description;
        }

        @Override
        public String name() {
            return nameOf(getClass());
        }

        @Override
        public String description() {
            return description;
        }
    }

    public static final class FilesRead extends Sum {
        public FilesRead() {
            super("files read");
        }
    }

    public static final class FilesSkipped extends Sum {
        public FilesSkipped() {
            super("files skipped");
        }
    }

    public static final class BlockletsRead extends Sum {
        public BlockletsRead() {
            super("blocklets read");
        }
    }

    public static final class BlockletsSkipped extends Sum {
        public BlockletsSkipped() {
            super("blocklets skipped");
        }
    }

    public static final class ZonesRead extends Sum {
        public ZonesRead() {
            super("zones read");
        }
    }

    public static final class ZonesSkipped extends Sum {
        public ZonesSkipped() {
            super("zones skipped");
        }
    }

    public static final class BytesRead extends Sum {
        public BytesRead() {
            super("bytes read");
        }
    }

    private ScanMetrics() {}

    static CustomMetric[] all() {
        return new CustomMetric[] {
            new FilesRead(),
            new FilesSkipped(),
            new BlockletsRead(),
            new BlockletsSkipped(),
            new ZonesRead(),
            new ZonesSkipped(),
            new BytesRead()
        };
    }

    static CustomTaskMetric[] of(ScanTask task, long blocklets, long zones, long bytes) {
        return new CustomTaskMetric[] {
            new Value(nameOf(FilesRead.class), task.planned().files),
            new Value(nameOf(FilesSkipped.class), task.skipped().files),
            new Value(nameOf(BlockletsRead.class), blocklets),
            new Value(
                    nameOf(BlockletsSkipped.class),
                    Math.max(0, task.skipped().blocklets + task.planned().blocklets - blocklets)),
            new Value(nameOf(ZonesRead.class), zones),
            new Value(nameOf(ZonesSkipped.class), Math.max(0, task.skipped().zones + task.planned().zones - zones)),
            new Value(nameOf(BytesRead.class), bytes)
        };
    }

    /** As in {@code filesRead}. */
    private static String nameOf(Class<? extends Sum> metric) {
        String name = metric.getSimpleName();
        return Character.toLowerCase(name.charAt(0)) + name.substring(1);
    }
}
