package io.staffa.s3;

import static io.staffa.s3.Wire.ALWAYS;
import static io.staffa.s3.Wire.ATTEMPTS;
import static io.staffa.s3.Wire.refusal;
import static io.staffa.s3.Wire.request;
import static io.staffa.testdata.StorageContract.content;
import static io.staffa.testdata.StorageContract.noise;
import static io.staffa.testdata.StorageContract.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import io.staffa.format.storage.Storage.Entry;
import io.staffa.format.storage.Storage.IfExists;
import io.staffa.testdata.LoopbackS3;
import java.util.List;
import org.assertj.core.util.Throwables;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FaultsTest {
    private static final byte[] SMALL = noise(600_000);
    private static final byte[] IN_PARTS = noise((8 << 20) + 1);

    private final Wire wire = new Wire();
    private final Storage storage = wire.storage;
    private final String location = wire.bucket + "/object";

    @ParameterizedTest
    @ValueSource(ints = {1, ALWAYS})
    void aClaimWhoseReplyWasLostFindsThatItWon(int losses) {
        wire.fail(request("PUT", "/object"), losses, Wire.LOST_REPLY);
        put(storage, location, IfExists.CLAIM, SMALL);
        assertThat(content(storage.open(location))).isEqualTo(SMALL);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, ALWAYS})
    void aClaimWhoseReplyWasLostFindsThatItLostToTheSameBytes(int losses) {
        try (OutputFile loser = storage.create(location, IfExists.CLAIM)) {
            loser.write(SMALL, 0, SMALL.length);
            put(storage, location, IfExists.CLAIM, SMALL);
            wire.fail(request("PUT", ""), losses, Wire.LOST_REPLY);
            assertThatThrownBy(loser::publish).hasMessageEndingWith("it already exists");
        }
    }

    @Test
    void saysSoIfTheOutcomeCannotBeLearned() {
        wire.fail(request("PUT", ""), ALWAYS, Wire.LOST_REPLY);
        wire.fail(request("HEAD", ""), ALWAYS, Wire.LOST_REQUEST);
        assertThatThrownBy(() -> put(storage, location, IfExists.FAIL, SMALL))
                .isInstanceOf(StaffaException.class)
                .hasMessageContainingAll("Connection reset", "It may have been written");
    }

    @Test
    void aClaimOutlastsAConflictWithAWriteThatFails() {
        wire.fail(request("PUT", "/object"), 2, refusal(409, "ConditionalRequestConflict"));
        put(storage, location, IfExists.CLAIM, SMALL);
        assertThat(storage.stat(location)).isPresent();
    }

    @Test
    void anUploadInPartsOutlastsLostReplies() {
        wire.fail(request("PUT", "partNumber=2"), 1, Wire.LOST_REPLY);
        wire.fail(request("POST", "uploadId"), ALWAYS, Wire.LOST_REPLY);
        put(storage, location, IfExists.FAIL, IN_PARTS);
        assertThat(content(storage.open(location))).isEqualTo(IN_PARTS);
    }

    @Test
    void aFailedPartAbortsTheUpload() {
        wire.fail(request("PUT", "partNumber=2"), ALWAYS, refusal(500, "InternalError"));
        assertThatThrownBy(() -> put(storage, location, IfExists.FAIL, IN_PARTS))
                .hasMessageContaining("the store answered 500 InternalError");
        assertThat(storage.stat(location)).isEmpty();
        assertNoUploadIsLeft();
    }

    @Test
    void anInterruptAbortsTheUpload() {
        Thread writer = Thread.currentThread();
        wire.fail(request("PUT", "partNumber=1"), 1, call -> {
            writer.interrupt();
            return call.call();
        });
        assertThatThrownBy(() -> put(storage, location, IfExists.FAIL, IN_PARTS))
                .hasMessageEndingWith("it was interrupted");
        assertThat(Thread.interrupted()).isTrue();
        assertNoUploadIsLeft();
    }

    @Test
    void anUploadInPartsThatLosesARaceIsAborted() {
        try (OutputFile loser = storage.create(location, IfExists.FAIL)) {
            loser.write(IN_PARTS, 0, IN_PARTS.length);
            put(storage, location, IfExists.FAIL, SMALL);
            assertThatThrownBy(loser::publish).hasMessageEndingWith("it already exists");
        }
        assertThat(content(storage.open(location))).isEqualTo(SMALL);
        assertNoUploadIsLeft();
    }

    private void assertNoUploadIsLeft() {
        assertThat(wire.client
                        .listMultipartUploads(request -> request.bucket(wire.bucketName()))
                        .uploads())
                .isEmpty();
    }

    @Test
    void throttlingAndBrokenBodiesAreRetriedWithinTheBound() {
        put(storage, location, IfExists.FAIL, SMALL);
        for (Wire.Fault fault :
                List.of(refusal(503, "SlowDown"), refusal(500, "InternalError"), Wire.CUT_BODY, Wire.LOST_REPLY)) {
            wire.fail(request("GET", ""), ATTEMPTS - 1, fault);
            InputFile file = storage.open(location);
            wire.fail(request("GET", ""), ATTEMPTS - 1, fault);
            assertThat(content(file)).isEqualTo(SMALL);

            wire.fail(request("GET", ""), ALWAYS, fault);
            assertThat(wire.requestsOf(() -> assertThatThrownBy(() -> storage.open(location))
                            .isExactlyInstanceOf(StaffaException.class)
                            .hasMessageMatching(
                                    "Cannot read " + location + ": .*(Try again later|Check the network).*")))
                    .hasSize(ATTEMPTS);
            wire.mend();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anOpenFileNeverGivesTheBytesOfItsReplacement(boolean storeHonoursIfMatch) {
        put(storage, location, IfExists.FAIL, SMALL);
        InputFile file = storage.open(location);
        put(storage, location, IfExists.REPLACE, new byte[SMALL.length]);
        wire.rewrite(request -> storeHonoursIfMatch ? request : request.removeHeader("If-Match"));
        assertThatThrownBy(() -> content(file))
                .hasMessage("Cannot read " + location + ": it was replaced after it was opened");
    }

    @Test
    void refusesAStoreThatIgnoresRanges() {
        put(storage, location, IfExists.FAIL, SMALL);
        InputFile file = storage.open(location);
        wire.rewrite(request -> request.removeHeader("Range"));
        assertThatThrownBy(() -> storage.open(location)).hasMessageContaining("does not honour the Range header");
        assertThatThrownBy(() -> file.read(5, new byte[1], 0, 1)).hasMessageContaining("does not honour the Range");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            403 | AccessDenied                 | permission denied
            403 | InvalidAccessKeyId           | the store refused the credentials
            400 | ExpiredToken                 | the store refused the credentials
            301 | PermanentRedirect            | Set AWS_REGION to eu-west-1
            400 | AuthorizationHeaderMalformed | Set AWS_REGION to eu-west-1
            400 | InvalidRequest               | the store answered 400 InvalidRequest
            """)
    void wordsARefusalWithoutTheCredentials(int status, String code, String message) {
        wire.fail(request -> true, ALWAYS, refusal(status, code));
        assertThatThrownBy(() -> storage.stat(location))
                .isInstanceOf(StaffaException.class)
                .hasMessageContainingAll(location, message)
                .satisfies(
                        failure -> assertThat(Throwables.getStackTrace(failure)).doesNotContain(LoopbackS3.ACCESS_KEY));
    }

    @Test
    void findsAFileWithoutPermissionToList() {
        put(storage, location, IfExists.FAIL, SMALL);
        wire.fail(request("GET", "list-type"), ALWAYS, refusal(403, "AccessDenied"));
        assertThat(storage.stat(location)).contains(new Entry(location, SMALL.length, false));
    }
}
