package io.staffa.hadoop;

import static io.staffa.hadoop.S3aBucket.first;
import static io.staffa.hadoop.S3aBucket.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.StaffaException;
import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import io.staffa.format.storage.Storage.IfExists;
import io.staffa.testdata.StorageContract;
import java.io.IOException;
import java.util.Arrays;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class S3aStorageTest extends StorageContract {
    private static final int TWO_PARTS = 6 << 20;

    private final S3aBucket bucket = new S3aBucket();
    private final Storage storage = bucket.storage;
    private final String location = bucket.root + "/folder/file";

    @Override
    protected Storage storage() {
        return storage;
    }

    @Override
    protected String newFolder() {
        return bucket.root + "/" + UUID.randomUUID();
    }

    @AfterEach
    void closeBucket() throws IOException {
        bucket.close();
    }

    @Test
    void opensInTwoRequestsAndThenAsksForExactlyWhatIsRead() {
        put(storage, location, IfExists.FAIL, noise(1 << 20));
        bucket.takeRequests();
        try (InputFile file = storage.open(location)) {
            file.read(file.length() - 20_000, new byte[20_000], 0, 20_000);
            file.read(100, new byte[10], 0, 10);
        }
        assertThat(bucket.takeRequests())
                .map(request ->
                        request.method() + request.firstMatchingHeader("Range").orElse(""))
                .containsExactly("HEAD", "GETbytes=786432-1048575", "GETbytes=100-109");
    }

    @Test
    void threadsReadOneFileSideBySide() {
        int threads = 16;
        byte[] bytes = noise(1 << 20);
        put(storage, location, IfExists.FAIL, bytes);
        try (InputFile file = storage.open(location)) {
            AtomicInteger waiting = new AtomicInteger();
            CompletableFuture<Void> allAsked = new CompletableFuture<Void>().orTimeout(20, TimeUnit.SECONDS);
            bucket.before(request("GET", "/file"), () -> {
                if (waiting.incrementAndGet() == threads) {
                    allAsked.complete(null);
                }
                allAsked.join();
            });
            byte[] read = new byte[threads * 1000];
            IntStream.range(0, threads)
                    .mapToObj(i -> CompletableFuture.runAsync(
                            () -> file.read(i * 1000L, read, i * 1000, 1000), task -> new Thread(task).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
            assertThat(read).isEqualTo(Arrays.copyOf(bytes, read.length));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "analytics"})
    void anOpenFileNeverGivesTheBytesOfItsReplacement(String streamType) {
        bucket.settings.set("fs.s3a.input.stream.type", streamType);
        // The second kind of stream fetches a smaller file whole.
        byte[] bytes = noise(9 << 20);
        put(storage, location, IfExists.FAIL, bytes);
        try (InputFile file = storage.open(location)) {
            byte[] some = new byte[100];
            file.read(5 << 20, some, 0, 100);
            assertThat(some).isEqualTo(Arrays.copyOfRange(bytes, 5 << 20, (5 << 20) + 100));
            put(storage, location, IfExists.REPLACE, new byte[bytes.length]);
            assertThatThrownBy(() -> file.read(0, some, 0, 100))
                    .hasMessage("Cannot read " + location + ": it was replaced after it was opened");
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"classic", "analytics"})
    void opensAFileThatIsReplacedMeanwhile(String streamType) {
        bucket.settings.set("fs.s3a.input.stream.type", streamType);
        put(storage, location, IfExists.FAIL, new byte[] {1});
        bucket.before(
                first(1, request("GET", "/file")), () -> put(storage, location, IfExists.REPLACE, new byte[] {2, 3}));
        assertThat(content(storage.open(location))).containsExactly(2, 3);
    }

    @ParameterizedTest
    @ValueSource(ints = {10, TWO_PARTS})
    void aWriteWhoseReplyIsLostFindsThatItWon(int length) {
        bucket.answer(request -> request.firstMatchingHeader("If-None-Match").isPresent(), 500);
        put(storage, location, IfExists.FAIL, noise(length));
        assertThat(content(storage.open(location))).isEqualTo(noise(length));
    }

    @ParameterizedTest
    @ValueSource(ints = {10, TWO_PARTS})
    void aWriteWhoseReplyIsLostFindsThatItLostToTheSameBytes(int length) {
        try (OutputFile loser = storage.create(location, IfExists.FAIL)) {
            loser.write(noise(length), 0, length);
            put(storage, location, IfExists.FAIL, noise(length));
            bucket.answer(
                    request -> request.firstMatchingHeader("If-None-Match").isPresent(), 500);
            assertThatThrownBy(loser::publish).hasMessageEndingWith("it already exists");
        }
    }

    @Test
    void saysSoIfItCannotTellWhetherAWriteArrived() {
        try (OutputFile file = storage.create(location, IfExists.CLAIM)) {
            bucket.answer(request -> true, 500);
            assertThatThrownBy(file::publish).hasMessageEndingWith("It may have been written");
        }
    }

    @Test
    void aFailedPartAbortsTheUpload() {
        bucket.answer(request("PUT", "partNumber=1"), 403);
        assertThatThrownBy(() -> put(storage, location, IfExists.FAIL, noise(TWO_PARTS)))
                .isInstanceOf(StaffaException.class);
        assertThat(bucket.takeRequests()).anyMatch(request("DELETE", "uploadId"));
        assertThat(storage.stat(location)).isEmpty();
    }

    @Test
    void withoutConditionalWritesItTakesFilesButNoClaims() {
        bucket.settings.setBoolean("fs.s3a.create.conditional.enabled", false);
        assertThatThrownBy(() -> storage.create(location, IfExists.CLAIM))
                .hasMessageContaining("Use Hadoop 3.4.2 or later, with fs.s3a.create.conditional.enabled=true");
        try (OutputFile late = storage.create(location, IfExists.FAIL)) {
            put(storage, location, IfExists.FAIL, new byte[] {1});
            assertThatThrownBy(late::publish).hasMessageEndingWith("it already exists");
        }
        assertThat(content(storage.open(location))).containsExactly(1);
    }
}
