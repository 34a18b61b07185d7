package io.staffa.hadoop;

import static io.staffa.hadoop.S3aBucket.first;
import static io.staffa.hadoop.S3aBucket.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.storage.Storage;
import io.staffa.hadoop.example.LateFlights;
import io.staffa.s3.S3Storage;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.apache.hadoop.util.ToolRunner;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableOnS3aTest {
    private static final Schema SCHEMA = Schema.parse("origin STRING, delay INT");

    private final S3aBucket bucket = new S3aBucket();
    private final Storage storage = bucket.storage;
    private final String location = bucket.root + "/flights";

    @AfterEach
    void closeBucket() throws IOException {
        bucket.close();
    }

    private TableEditor editor() {
        return TableEditor.at(storage, location, WriterOptions.defaults());
    }

    private static void write(StaffaWriter writer, int from, int to) {
        try (writer) {
            IntStream.range(from, to).forEach(delay -> writer.writeRow(delay % 4 == 0 ? "SFO" : "JFK", delay));
            writer.commit();
        }
    }

    private void create(int from, int to) {
        write(editor().create(SCHEMA, TableOptions.defaults()), from, to);
    }

    private static List<List<Object>> rows(Storage storage, String location) {
        try (Table table = Table.open(storage, location)) {
            List<List<Object>> rows = new ArrayList<>();
            table.scan().rows().forEach(row -> rows.add(row.values()));
            return rows;
        }
    }

    private static void assertHolds(Storage storage, String location, int from, int to) {
        assertThat(rows(storage, location))
                .map(row -> (Integer) row.get(1))
                .containsExactlyInAnyOrderElementsOf(
                        IntStream.range(from, to).boxed().toList());
    }

    private void assertNothingWasCopied() {
        assertThat(bucket.takeRequests())
                .anyMatch(request("PUT", ".staffa"))
                .noneMatch(request ->
                        request.firstMatchingHeader("x-amz-copy-source").isPresent());
    }

    /** S3A leaves a marker for a folder that it empties, and S3Storage leaves nothing. */
    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void sharesATableWithS3Storage(boolean s3aCreates) {
        String plain = location.replace("s3a://", "s3://");
        try (S3Storage s3 = new S3Storage()) {
            TableEditor direct = TableEditor.at(s3, plain, WriterOptions.defaults());
            TableEditor creator = s3aCreates ? editor() : direct;
            TableEditor other = s3aCreates ? direct : editor();
            write(creator.create(SCHEMA, TableOptions.defaults()), 0, 100);
            write(other.append(SCHEMA), 100, 200);
            assertThat(creator.delete(Filter.less("delay", 30))).isEqualTo(30);
            other.compact();
            creator.vacuum(Duration.ZERO);
            assertThat(storage.list(location + "/data")).hasSize(1);
            assertThat(storage.list(location + "/_staffa/writers")).isEmpty();
            assertHolds(storage, location, 30, 200);
            assertHolds(s3, plain, 30, 200);
        }
        assertNothingWasCopied();
    }

    @Test
    void racingWritersLoseNothingAndDoubleNothingThoughRepliesAreLost() {
        create(0, 10);
        bucket.answer(first(4, request("PUT", ".manifest")), 500);
        // All start from one version, so all but one must find their number taken.
        List<StaffaWriter> writers =
                IntStream.range(0, 3).mapToObj(racer -> editor().append(SCHEMA)).toList();
        IntStream.range(0, 3)
                .mapToObj(racer -> CompletableFuture.runAsync(
                        () -> write(writers.get(racer), 10 + 10 * racer, 20 + 10 * racer),
                        task -> new Thread(task).start()))
                .toList()
                .forEach(CompletableFuture::join);
        assertHolds(storage, location, 0, 40);
    }

    @Test
    void aCommitThatIsOvertakenOnTheWireLandsAfterTheOther() {
        create(0, 10);
        bucket.before(first(1, request("PUT", ".manifest")), () -> write(editor().append(SCHEMA), 10, 20));
        write(editor().append(SCHEMA), 20, 30);
        assertHolds(storage, location, 0, 30);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void refusesAStoreWithoutConditionalWrites(boolean silently) {
        if (silently) {
            bucket.dropConditions();
        } else {
            bucket.answer(
                    request -> request.firstMatchingHeader("If-None-Match").isPresent(), 501);
        }
        assertThatThrownBy(() -> create(0, 10)).hasMessageContaining("does not honour If-None-Match");
        assertThat(storage.list(bucket.root)).isEmpty();
    }

    @Test
    void aJobReadsATableAndWritesThroughTheMagicCommitter() throws Exception {
        LocalJobs.configure(bucket.settings);
        bucket.settings.set("fs.s3a.committer.name", "magic");
        create(0, 100);
        editor().delete(Filter.equal("delay", 99));
        bucket.takeRequests();
        String late = bucket.root + "/late";
        assertThat(ToolRunner.run(bucket.settings, new LateFlights(), new String[] {location, late}))
                .isZero();
        assertThat(rows(storage, late)).containsExactly(List.of("JFK", 29L), List.of("SFO", 9L));
        assertNothingWasCopied();
    }
}
