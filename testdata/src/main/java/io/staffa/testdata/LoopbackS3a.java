package io.staffa.testdata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * {@link LoopbackS3} for tests on Hadoop, which need not bring S3Proxy. The server has a class loader of its own, as its
 * Jetty and Guava do not go with Hadoop's and Hive's.
 */
public final class LoopbackS3a {
    private static final ClassLoader SERVER = serverClasses();

    private LoopbackS3a() {}

    /** Returns the {@code s3a://} location of a new, empty bucket. */
    public static String newBucket() {
        return call("newBucket").toString().replace("s3://", "s3a://");
    }

    /** Returns the settings that lead S3A here, and to no other host or credentials. */
    public static Map<String, String> settings() {
        Map<?, ?> environment = (Map<?, ?>) call("environment");
        return Map.of(
                "fs.s3a.endpoint",
                String.valueOf(environment.get("AWS_ENDPOINT_URL")),
                "fs.s3a.endpoint.region",
                String.valueOf(environment.get("AWS_REGION")),
                "fs.s3a.path.style.access",
                "true",
                // Hive hides fs.s3a.secret.key from its tasks.
                "fs.s3a.aws.credentials.provider",
                "software.amazon.awssdk.auth.credentials.SystemPropertyCredentialsProvider",
                "fs.s3a.buffer.dir",
                Path.of("target", "s3a").toAbsolutePath().toString(),
                "fs.s3a.retry.interval",
                "10ms");
    }

    private static Object call(String method) {
        Thread thread = Thread.currentThread();
        ClassLoader callers = thread.getContextClassLoader();
        thread.setContextClassLoader(SERVER);
        try {
            return SERVER.loadClass("io.staffa.testdata.LoopbackS3")
                    .getMethod(method)
                    .invoke(null);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("S3Proxy failed", e);
        } finally {
            thread.setContextClassLoader(callers);
        }
    }

    private static ClassLoader serverClasses() {
        List<URL> urls = new ArrayList<>();
        urls.add(LoopbackS3a.class.getProtectionDomain().getCodeSource().getLocation());
        try (InputStream jars = requireNonNull(LoopbackS3a.class.getResourceAsStream("/s3proxy-classpath.txt"))) {
            for (String jar : new String(jars.readAllBytes(), UTF_8).split(File.pathSeparator, -1)) {
                urls.add(Path.of(jar).toUri().toURL());
            }
        } catch (IOException e) {
            throw new IllegalStateException("Cannot read the list of S3Proxy's jars", e);
        }
        return new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
    }
}
