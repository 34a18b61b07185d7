package io.staffa.s3;

import static io.staffa.testdata.StorageContract.content;
import static io.staffa.testdata.StorageContract.noise;
import static io.staffa.testdata.StorageContract.put;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.storage.InputFile;
import io.staffa.format.storage.OutputFile;
import io.staffa.format.storage.Storage;
import io.staffa.format.storage.Storage.Entry;
import io.staffa.format.storage.Storage.IfExists;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.core.sync.RequestBody;

/** Which requests each operation makes. */
class RequestsTest {
    private static final int TAIL = 256 << 10;

    private final Wire wire = new Wire();
    private final Storage storage = wire.storage;
    private final String location = wire.bucket + "/a";

    @Test
    void opensInOneRequestThatServesTheTail() {
        put(storage, location, IfExists.FAIL, noise(1_000_000));
        wire.requests.clear();
        try (InputFile file = storage.open(location)) {
            file.read(file.length() - TAIL, new byte[TAIL], 0, TAIL);
            assertThat(wire.requests).hasSize(1);

            file.read(file.length() - TAIL - 10, new byte[20], 0, 20);
            assertThat(wire.requests.stream().flatMap(get -> get.firstMatchingHeader("Range").stream()))
                    .containsExactly("bytes=-262144", "bytes=737846-737855");
            assertThat(wire.requests.get(1).firstMatchingHeader("If-Match")).isPresent();
        }
    }

    @Test
    void looksAtAFileAFolderOrNothingInOneRequest() {
        put(storage, location + "/file", IfExists.FAIL, noise(1));
        for (String name : List.of(location, location + "/file", location + "/nothing")) {
            assertThat(wire.requestsOf(() -> storage.stat(name))).hasSize(1);
        }
        assertThat(wire.requestsOf(() -> storage.list(location))).hasSize(1);
    }

    @Test
    void findsAFolderBehindManyLikeNamesAndListsEveryPage() {
        IntStream.range(0, 5).forEach(number -> putEmpty("a-" + number));
        putEmpty("a/file");
        wire.rewrite(request -> request.putRawQueryParameter("max-keys", "2"));

        assertThat(storage.stat(location)).contains(new Entry(location, 0, true));
        assertThat(storage.stat(location + "-")).isEmpty();
        assertThat(wire.requestsOf(() -> assertThat(storage.list(wire.bucket))
                        .extracting(Entry::name)
                        .containsExactly("a", "a-0", "a-1", "a-2", "a-3", "a-4")))
                .hasSizeGreaterThanOrEqualTo(3);
    }

    @Test
    void aMarkerIsAnEmptyFolder() {
        putEmpty("a/");
        assertThat(storage.stat(location)).contains(new Entry(location, 0, true));
        assertThat(storage.list(location)).isEmpty();
        storage.delete(location);
        assertThat(storage.stat(location)).isEmpty();
    }

    @Test
    void asksNothingThatCephMisreads() {
        String odd = wire.bucket + "/100%.csv";
        assertThat(wire.requestsOf(() -> put(storage, odd, IfExists.FAIL, noise(1))))
                .noneMatch(request -> request.rawQueryParameters().containsKey("encoding-type"))
                .noneMatch(request ->
                        request.firstMatchingHeader("Content-Encoding").isPresent());
        assertThat(storage.stat(odd)).contains(new Entry(odd, 1, false));
    }

    @Test
    void sendsALargeFileInParts() {
        byte[] bytes = noise((16 << 20) + 1);
        assertThat(wire.requestsOf(() -> put(storage, location, IfExists.FAIL, bytes)))
                .filteredOn(Wire.request("PUT", "partNumber"))
                .hasSize(3);
        assertThat(content(storage.open(location))).isEqualTo(bytes);
    }

    @Test
    void sendsNothingOfAFileThatIsNotPublished() {
        OutputFile file = storage.create(location, IfExists.FAIL);
        assertThat(wire.requestsOf(() -> {
                    file.write(new byte[9 << 20], 0, 9 << 20);
                    file.close();
                }))
                .isEmpty();
        assertThatThrownBy(file::publish).hasMessageEndingWith("it is closed");
    }

    @Test
    void probesTheConditionOnceForABucket() {
        put(storage, location, IfExists.CLAIM, noise(1));
        assertThat(wire.requestsOf(() -> put(storage, location + "2", IfExists.CLAIM, noise(1))))
                .filteredOn(Wire.request("PUT", ""))
                .hasSize(1);
    }

    private void putEmpty(String key) {
        wire.client.putObject(request -> request.bucket(wire.bucketName()).key(key), RequestBody.empty());
    }
}
