package io.staffa.s3.internal;

import io.staffa.format.storage.ClaimProbe;
import io.staffa.format.storage.ClaimProbe.Reply;
import java.net.HttpURLConnection;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Finds out, once for a bucket, whether the store honours If-None-Match. One that ignores it would lose commits. */
public final class ConditionProbe {
    private static final String NUMBER = "staffa-put";

    private final S3Client client;
    private final Set<String> soundBuckets = ConcurrentHashMap.newKeySet();

    public ConditionProbe(S3Client client) {
        this.client = client;
    }

    /** Writes beside the object, where the caller may write. */
    public void requireHonoured(ObjectName claimed) {
        if (soundBuckets.contains(claimed.bucket())) {
            return;
        }
        ObjectName probe = claimed.sibling(ClaimProbe.newName());
        ClaimProbe<SdkException> puts = number -> put(probe, number);
        try {
            if (!puts.isHonoured()) {
                throw Failures.of("write", claimed, ClaimProbe.REFUSAL);
            }
            soundBuckets.add(claimed.bucket());
        } catch (SdkClientException e) {
            // A store that refuses before it has read the body may seem to have only hung up. That is asked again next
            // time.
            if (!holdsOnlyItsFirstPut(probe)) {
                throw e;
            }
        } finally {
            remove(probe);
        }
    }

    private Reply put(ObjectName probe, int number) {
        try {
            client.putObject(
                    request -> request.bucket(probe.bucket())
                            .key(probe.key())
                            .metadata(Map.of(NUMBER, Integer.toString(number)))
                            .ifNoneMatch("*"),
                    RequestBody.empty());
            return Reply.STORED;
        } catch (S3Exception e) {
            return switch (e.statusCode()) {
                case HttpURLConnection.HTTP_PRECON_FAILED -> Reply.PRECONDITION_FAILED;
                case HttpURLConnection.HTTP_NOT_IMPLEMENTED -> Reply.NOT_IMPLEMENTED;
                default -> throw e;
            };
        }
    }

    private boolean holdsOnlyItsFirstPut(ObjectName probe) {
        try {
            return probe.head(client)
                    .filter(object -> ObjectName.hasMetadata(object, NUMBER, "0"))
                    .isPresent();
        } catch (SdkException unknown) {
            return false;
        }
    }

    private void remove(ObjectName probe) {
        try {
            probe.delete(client);
        } catch (SdkException leftForVacuum) {
            // The probe's own outcome is the one to report.
        }
    }
}
