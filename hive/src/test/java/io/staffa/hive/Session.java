package io.staffa.hive;

import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.DriverFactory;
import org.apache.hadoop.hive.ql.IDriver;
import org.apache.hadoop.hive.ql.session.SessionState;

/** Hive in this process, with its metastore in memory and its tables under the build folder. */
final class Session implements AutoCloseable {
    final java.nio.file.Path folder;
    private final HiveConf settings;
    private final SessionState state;

    Session() throws IOException {
        folder = Files.createTempDirectory(java.nio.file.Path.of("target").toAbsolutePath(), "hive");
        System.setProperty("staffa.test.folder", folder.toString());
        settings = new HiveConf();
        use("fetch");
        state = SessionState.start(settings);
    }

    /** Takes an engine, alone or followed by "-rows" to turn vectorisation off, or "fetch" to scan without a job. */
    void use(String mode) {
        set("hive.execution.engine", mode.startsWith("mr") ? "mr" : "tez");
        set("hive.fetch.task.conversion", mode.equals("fetch") ? "more" : "none");
        set("hive.vectorized.execution.enabled", String.valueOf(!mode.endsWith("-rows")));
    }

    void set(String key, String value) {
        settings.set(key, value);
    }

    /** Returns the rows as text, sorted. */
    List<String> run(String statement) {
        try (IDriver driver = DriverFactory.newDriver(settings)) {
            driver.run(statement);
            List<String> rows = new ArrayList<>();
            List<String> page = new ArrayList<>();
            while (driver.getResults(page)) {
                rows.addAll(page);
                page.clear();
            }
            return rows.stream().sorted().toList();
        } catch (Exception e) {
            throw new IllegalStateException(statement, e);
        }
    }

    @Override
    public void close() throws IOException {
        state.close();
    }
}
