package io.staffa.s3;

import static io.staffa.s3.Wire.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.format.storage.Storage;
import io.staffa.table.Table;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.http.ExecutableHttpRequest;
import software.amazon.awssdk.http.HttpExecuteResponse;
import software.amazon.awssdk.http.SdkHttpResponse;

class TableOnS3Test {
    private static final Schema SCHEMA = Schema.parse("id BIGINT");

    private final Wire wire = new Wire();
    private final Storage storage = wire.storage;
    private final String location = wire.bucket + "/tables/t";
    private final TableEditor editor = TableEditor.at(storage, location, WriterOptions.defaults());

    private static void write(StaffaWriter writer, long from, long to) {
        try (writer) {
            LongStream.range(from, to).forEach(writer::writeRow);
            writer.commit();
        }
    }

    private void create(long from, long to) {
        write(editor.create(SCHEMA, TableOptions.defaults()), from, to);
    }

    private void assertHolds(long from, long to) {
        try (Table table = Table.open(storage, location)) {
            table.verify(rows -> {});
            List<Long> ids = new ArrayList<>();
            table.scan().rows().forEach(row -> ids.add((Long) row.value(0)));
            assertThat(ids)
                    .containsExactlyInAnyOrderElementsOf(
                            LongStream.range(from, to).boxed().toList());
        }
    }

    @Test
    void appendsUpsertsDeletesCompactsAndVacuums() {
        create(0, 100);
        write(editor.append(SCHEMA), 100, 200);
        write(editor.upsert(SCHEMA, List.of("id")), 150, 250);
        assertThat(editor.delete(Filter.less("id", 30))).isEqualTo(30);
        assertHolds(30, 250);

        assertThat(editor.compact()).isEqualTo(3);
        assertThat(storage.list(location + "/data")).hasSizeGreaterThan(3);
        editor.vacuum(Duration.ZERO);
        assertThat(storage.list(location + "/data")).hasSize(1);
        assertThat(storage.list(location + "/_staffa/writers")).isEmpty();
        assertHolds(30, 250);
    }

    @Test
    void anAbandonedFirstWriteLeavesNothing() {
        try (StaffaWriter writer = editor.create(SCHEMA, TableOptions.defaults())) {
            writer.writeRow(1L);
            writer.abort();
        }
        assertThat(storage.list(wire.bucket)).isEmpty();
    }

    @Test
    void aCommitThatArrivesAfterItsWriterGaveUpIsAnnouncedAndKeepsItsFiles() throws IOException {
        create(0, 10);
        List<ExecutableHttpRequest> late = new ArrayList<>();
        wire.fail(request("PUT", ".manifest"), 1, call -> {
            late.add(call);
            throw new SocketTimeoutException("Read timed out");
        });
        wire.fail(request("PUT", ".manifest"), Wire.ALWAYS, Wire.refusal(503, "SlowDown"));
        assertThatThrownBy(() -> write(editor.append(SCHEMA), 10, 20)).hasMessageContaining("may have been made");
        wire.mend();
        editor.vacuum(Duration.ZERO);
        late.get(0).call();
        assertHolds(0, 20);
    }

    @Test
    void aLostReplyIsMadeUpForWhateverTheCaseOfTheStoresHeaders() {
        create(0, 10);
        wire.fail(request("HEAD", ""), Wire.ALWAYS, call -> {
            SdkHttpResponse reply = call.call().httpResponse();
            SdkHttpResponse.Builder shouted = SdkHttpResponse.builder().statusCode(reply.statusCode());
            reply.forEachHeader((name, values) -> shouted.putHeader(name.toUpperCase(Locale.ROOT), values));
            return HttpExecuteResponse.builder().response(shouted.build()).build();
        });
        wire.fail(request("PUT", ".manifest"), 1, Wire.LOST_REPLY);
        write(editor.append(SCHEMA), 10, 20);
        assertHolds(0, 20);
    }

    @Test
    void racingWritersLoseNothingAndDoubleNothingThoughRepliesAreLost() {
        create(0, 10);
        wire.fail(request("PUT", ".manifest"), 5, Wire.LOST_REPLY);
        for (int round = 0; round < 2; round++) {
            long first = 10 + 30L * round;
            // All start from one version, so all but one must find their number taken.
            List<StaffaWriter> writers = IntStream.range(0, 3)
                    .mapToObj(racer -> editor.append(SCHEMA))
                    .toList();
            IntStream.range(0, 3)
                    .mapToObj(racer -> CompletableFuture.runAsync(
                            () -> write(writers.get(racer), first + 10L * racer, first + 10L * racer + 10),
                            task -> new Thread(task).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        assertHolds(0, 70);
    }

    @Test
    void aCommitThatIsOvertakenOnTheWireLandsAfterTheOther() {
        create(0, 10);
        wire.fail(request("PUT", ".manifest"), 1, call -> {
            write(editor.append(SCHEMA), 10, 20);
            return Wire.LOST_REPLY.apply(call);
        });
        write(editor.append(SCHEMA), 20, 30);
        assertHolds(0, 30);
    }

    @Test
    void anInterruptedWriteRemovesItsFiles() {
        create(0, 10);
        List<Storage.Entry> before = storage.list(location + "/data");
        interruptAfterPutOf("/data/");
        assertThatThrownBy(() -> write(editor.append(SCHEMA), 10, 20)).hasMessageContaining("interrupted");
        assertThat(Thread.interrupted()).isTrue();
        assertThat(storage.list(location + "/data")).isEqualTo(before);
        assertThat(storage.list(location + "/_staffa/writers")).isEmpty();
    }

    @Test
    void anInterruptThatComesTooLateLetsTheCommitSucceed() {
        create(0, 10);
        interruptAfterPutOf(".manifest");
        write(editor.append(SCHEMA), 10, 20);
        assertThat(Thread.interrupted()).isTrue();
        assertHolds(0, 20);
    }

    private void interruptAfterPutOf(String name) {
        Thread writer = Thread.currentThread();
        wire.fail(request("PUT", name), 1, call -> {
            HttpExecuteResponse reply = call.call();
            writer.interrupt();
            return reply;
        });
    }

    @Test
    void aCommitThatNeverArrivesChangesNothing() {
        create(0, 10);
        wire.fail(request("PUT", ".manifest"), Wire.ALWAYS, Wire.LOST_REQUEST);
        assertThatThrownBy(() -> write(editor.append(SCHEMA), 10, 20)).hasMessageContaining("Connection reset");
        assertHolds(0, 10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void refusesAStoreWithoutConditionalWrites(boolean silently) {
        if (silently) {
            wire.rewrite(request -> request.removeHeader("If-None-Match"));
        } else {
            wire.fail(request("PUT", ""), Wire.ALWAYS, Wire.refusal(501, "NotImplemented"));
        }
        assertThatThrownBy(() -> create(0, 10)).hasMessageContaining("cannot commit a table atomically");
        assertThat(storage.list(wire.bucket)).isEmpty();
    }
}
