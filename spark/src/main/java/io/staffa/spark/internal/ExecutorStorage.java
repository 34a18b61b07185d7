package io.staffa.spark.internal;

import io.staffa.format.storage.Storage;
import io.staffa.hadoop.HadoopStorage;
import io.staffa.writer.WriterOptions;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/** The driver's Hadoop settings, and what a task makes of them. */
public final class ExecutorStorage implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Sending a thousand settings costs more than a lookup does, so the last ones sent are used again. */
    private static final Map<SparkContext, Sent> LAST_SENT = new WeakHashMap<>();

    private final Map<String, String> settings = new HashMap<>();
    private transient volatile @Nullable Storage storage;

    private record Sent(Map<String, String> settings, Broadcast<ExecutorStorage> handle) {}

    private ExecutorStorage(Configuration hadoop) {
        hadoop.forEach(entry -> settings.put(entry.getKey(), entry.getValue()));
    }

    public static Broadcast<ExecutorStorage> send(SparkSession session, Configuration hadoop) {
        ExecutorStorage wanted = new ExecutorStorage(hadoop);
        SparkContext context = session.sparkContext();
        synchronized (LAST_SENT) {
            Sent last = LAST_SENT.get(context);
            if (last == null || !last.settings.equals(wanted.settings)) {
                last = new Sent(
                        wanted.settings,
                        JavaSparkContext.fromSparkContext(context).broadcast(wanted));
                LAST_SENT.put(context, last);
            }
            return last.handle;
        }
    }

    public Storage storage() {
        Storage known = storage;
        if (known == null) {
            Configuration hadoop = new Configuration(false);
            settings.forEach(hadoop::set);
            known = new HadoopStorage(hadoop);
            storage = known;
        }
        return known;
    }

    /** Returns a task's share of a quarter of the heap, which Spark leaves to user code. */
    public static long taskMemory() {
        int cores = SparkEnv.get()
                .conf()
                .getInt("spark.executor.cores", Runtime.getRuntime().availableProcessors());
        return Runtime.getRuntime().maxMemory() / 4 / cores;
    }

    /** Returns the thread, memory and spill folder of a task's writer. */
    public static WriterOptions taskResources() {
        return WriterOptions.defaults()
                .threads(1)
                .memoryBudget(taskMemory())
                .spillFolder(Path.of(Utils.getLocalDir(SparkEnv.get().conf())));
    }
}
