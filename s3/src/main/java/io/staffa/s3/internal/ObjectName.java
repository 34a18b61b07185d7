package io.staffa.s3.internal;

import io.staffa.format.StaffaException;
import java.net.HttpURLConnection;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** A bucket and a key in it, which is empty for the bucket itself. */
public record ObjectName(String bucket, String key) {
    private static final Pattern LOCATION = Pattern.compile("(?is)s3://([\\w.-]+)(?:/(.*?))?/*");
    private static final Pattern WITH_PASSWORD = Pattern.compile("[^/]*//[^/]*(:.*)?@");

    /** Drops any slashes at the end. */
    public static ObjectName parse(String location) {
        Matcher parts = LOCATION.matcher(location);
        if (!parts.matches()) {
            throw new StaffaException(
                    WITH_PASSWORD.matcher(location).lookingAt()
                            ? "An S3 location cannot hold credentials. Set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY"
                            : location + " is not an S3 location. Write it as s3://bucket/key");
        }
        return new ObjectName(parts.group(1), parts.group(2) == null ? "" : parts.group(2));
    }

    /** Returns what the store knows of the object, if there is one. */
    public Optional<HeadObjectResponse> head(S3Client client) {
        try {
            return isBucket()
                    ? Optional.empty()
                    : Optional.of(Interrupts.setAsideFor(() ->
                            client.headObject(request -> request.bucket(bucket).key(key))));
        } catch (S3Exception e) {
            if (e.statusCode() == HttpURLConnection.HTTP_NOT_FOUND) {
                return Optional.empty();
            }
            throw e;
        }
    }

    /** Some stores and proxies change the letter case of a name. */
    static boolean hasMetadata(HeadObjectResponse object, String name, String value) {
        return object.metadata().entrySet().stream()
                .anyMatch(entry -> entry.getKey().equalsIgnoreCase(name)
                        && entry.getValue().equals(value));
    }

    void delete(S3Client client) {
        Interrupts.setAsideFor(
                () -> client.deleteObject(request -> request.bucket(bucket).key(key)));
    }

    boolean isBucket() {
        return key.isEmpty();
    }

    /** Returns what the keys in this folder start with. */
    String folderPrefix() {
        return isBucket() ? "" : key + "/";
    }

    ObjectName sibling(String name) {
        return new ObjectName(bucket, key.substring(0, key.lastIndexOf('/') + 1) + name);
    }

    @Override
    public String toString() {
        return "s3://" + bucket + (isBucket() ? "" : "/" + key);
    }
}
