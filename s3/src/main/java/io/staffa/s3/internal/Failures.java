package io.staffa.s3.internal;

import io.staffa.format.StaffaException;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Words faults for a user. It repeats no text of the store's or the SDK's, as both may quote credentials. */
public final class Failures {
    public static final String TAKEN = "it already exists";

    private static final String CREDENTIALS = "AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE";

    private Failures() {}

    public static StaffaException of(String action, Object location, String why) {
        return new StaffaException(sentence(action, location, why));
    }

    /** Runs some requests. The SDK meets bad settings with exceptions of many classes. */
    public static <T> T worded(String action, Object location, Supplier<T> requests) {
        try {
            return requests.get();
        } catch (RuntimeException e) {
            throw of(action, location, e);
        }
    }

    static StaffaException of(String action, Object location, RuntimeException failure) {
        // The SDK wraps what is thrown while it sends or receives a body.
        return causeOf(failure, StaffaException.class)
                .orElseGet(() -> new StaffaException(sentence(action, location, why(failure)), harmless(failure)));
    }

    static boolean hasStatus(RuntimeException failure, int status) {
        return failure instanceof S3Exception reply && reply.statusCode() == status;
    }

    /** Returns a failure that can be a cause. The text of a store's reply would show in stack traces. */
    static RuntimeException harmless(RuntimeException failure) {
        return failure instanceof S3Exception reply
                ? S3Exception.builder()
                        .message("Status " + reply.statusCode() + ", request " + reply.requestId())
                        .statusCode(reply.statusCode())
                        .requestId(reply.requestId())
                        .build()
                : failure;
    }

    private static String sentence(String action, Object location, String why) {
        return "Cannot " + action + " " + location + ": " + why;
    }

    private static String why(RuntimeException failure) {
        if (failure instanceof S3Exception reply) {
            return whyRefused(reply);
        }
        if (failure instanceof AbortedException) {
            return "it was interrupted";
        }
        String message = String.valueOf(failure.getMessage());
        if (message.contains("Unable to load region")) {
            return "no region is set. Set AWS_REGION, as in AWS_REGION=us-east-1";
        }
        if (message.contains("Unable to load credentials")) {
            return "no credentials were found. Set " + CREDENTIALS;
        }
        return causeOf(failure, IOException.class)
                .map(fault -> "the connection to the store failed ("
                        + (fault instanceof UnknownHostException ? "unknown host " : "") + fault.getMessage()
                        + "). Check the network, and AWS_ENDPOINT_URL if it is set")
                .orElse("the AWS SDK failed with " + failure.getClass().getSimpleName()
                        + ". Check its settings, such as AWS_ENDPOINT_URL and AWS_PROFILE");
    }

    private static String whyRefused(S3Exception reply) {
        Optional<AwsErrorDetails> details = Optional.ofNullable(reply.awsErrorDetails());
        String code = details.map(AwsErrorDetails::errorCode).orElse("");
        int status = reply.statusCode();
        if (code.equals("NoSuchBucket")) {
            return "there is no such bucket. Create it, or check its name";
        }
        if (code.equals("NoSuchKey")) {
            return "there is no such file";
        }
        if (List.of("InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidToken", "ExpiredToken")
                .contains(code)) {
            return "the store refused the credentials (" + code + "). Check " + CREDENTIALS;
        }
        if (status == HttpURLConnection.HTTP_MOVED_PERM || code.equals("AuthorizationHeaderMalformed")) {
            return "the bucket is in another region. Set AWS_REGION to "
                    + details.map(AwsErrorDetails::sdkHttpResponse)
                            .flatMap(response -> response.firstMatchingHeader("x-amz-bucket-region"))
                            .orElse("that one");
        }
        if (status == HttpURLConnection.HTTP_PRECON_FAILED) {
            return TAKEN;
        }
        String answer = (status + " " + code).strip();
        if (status == HttpURLConnection.HTTP_FORBIDDEN) {
            return "permission denied (" + answer + "). Check the credentials, and what their policy allows";
        }
        return "the store answered " + answer
                + (reply.isThrottlingException() || status >= HttpURLConnection.HTTP_INTERNAL_ERROR
                        ? ". Try again later, or raise AWS_MAX_ATTEMPTS"
                        : "");
    }

    private static <T> Optional<T> causeOf(Throwable failure, Class<T> kind) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .filter(kind::isInstance)
                .map(kind::cast)
                .findFirst();
    }
}
