package io.staffa.tools.internal.storage;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.Storage;
import io.staffa.hadoop.HadoopStorage;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.security.UserGroupInformation;

/** Sets up Hadoop's client. It is a class apart so that local paths load none of Hadoop. */
final class HadoopClient {
    private static final String FOLDER_VARIABLE = "HADOOP_CONF_DIR";

    private HadoopClient() {}

    static Storage storage() {
        Configuration defaults = new Configuration(false);
        // Hadoop's own 45 would wait a quarter of an hour for a NameNode that does not answer.
        defaults.setInt(CommonConfigurationKeysPublic.IPC_CLIENT_CONNECT_MAX_RETRIES_ON_SOCKET_TIMEOUTS_KEY, 1);
        Configuration configuration = new Configuration();
        configuration.addResource(defaults);
        String folder = System.getenv(FOLDER_VARIABLE);
        if (folder != null && !folder.isEmpty()) {
            addSiteFiles(Path.of(folder), configuration);
        }
        return new HadoopStorage(configuration);
    }

    private static void addSiteFiles(Path folder, Configuration configuration) {
        if (!Files.isDirectory(folder)) {
            throw new StaffaException(FOLDER_VARIABLE + " is " + folder + ", which is not a folder");
        }
        try {
            for (String name : List.of("core-site.xml", "hdfs-site.xml")) {
                Path file = folder.resolve(name);
                if (Files.exists(file)) {
                    configuration.addResource(new org.apache.hadoop.fs.Path(file.toUri()));
                }
            }
            // The login otherwise takes its settings from the class path alone.
            UserGroupInformation.setConfiguration(configuration);
        } catch (RuntimeException e) {
            throw new StaffaException("Cannot use the Hadoop settings in " + folder + ": " + e.getMessage(), e);
        }
    }
}
