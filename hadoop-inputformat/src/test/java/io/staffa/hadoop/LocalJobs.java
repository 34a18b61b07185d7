package io.staffa.hadoop;

import java.io.File;
import org.apache.hadoop.conf.Configuration;

/** Keeps the jobs that run in this JVM quick, and their files under the build folder. */
final class LocalJobs {
    private LocalJobs() {}

    static Configuration configure(Configuration settings) {
        String scratch = new File("target/jobs").getAbsolutePath();
        settings.set("hadoop.tmp.dir", scratch);
        settings.set("mapreduce.jobtracker.staging.root.dir", scratch + "/staging");
        settings.setInt("mapreduce.client.completion.pollinterval", 50);
        settings.setInt("mapreduce.client.progressmonitor.pollinterval", 50);
        settings.setInt("mapreduce.task.io.sort.mb", 8);
        return settings;
    }
}
