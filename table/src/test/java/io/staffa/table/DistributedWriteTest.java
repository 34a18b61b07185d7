package io.staffa.table;

import static io.staffa.table.IdTable.ONE_THREAD;
import static io.staffa.table.IdTable.SCHEMA;
import static io.staffa.table.IdTable.SORTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Batch;
import io.staffa.format.storage.Storage;
import io.staffa.table.distributed.DistributedWrite;
import io.staffa.table.distributed.PartWriter;
import io.staffa.table.distributed.WriteJob;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Attempts of a task that run side by side, or outlive their write. */
class DistributedWriteTest {
    private static final Storage STORAGE = Storage.local();

    @TempDir
    Path folder;

    private IdTable table;

    @BeforeEach
    void nameTable() {
        table = new IdTable(STORAGE, folder.resolve("table").toString());
    }

    @Test
    void commitsOneOfSeveralAttempts() {
        TableOptions withBlooms = TableOptions.defaults().layout(ONE_THREAD.index("bloom:id"));
        WriteJob job;
        PartWriter late;
        try (DistributedWrite write = DistributedWrite.create(STORAGE, table.root(), SCHEMA, withBlooms)) {
            job = write.job();
            late = begin(job, "late", 1);
            finish(begin(job, "twin", 1));
            write.commit(List.of(finish(begin(job, "winner", 1))));
        }
        assertThatThrownBy(() -> finish(late)).hasMessageContaining("has ended");
        assertThatThrownBy(() -> begin(job, "later", 1)).hasMessageContaining("has ended");

        assertThat(table.verifiedIds()).containsExactly(1L);
        assertThat(table.log().list(table.log().dataFolder()))
                .hasSize(2)
                .allMatch(file -> file.name().contains("winner"));
        assertThat(table.log().list(table.log().writersFolder())).isEmpty();
    }

    @Test
    void aFirstWriteRunsAgainWhileItsLastAttemptLingers() {
        PartWriter late;
        try (DistributedWrite failed = DistributedWrite.create(STORAGE, table.root(), SCHEMA, SORTED)) {
            late = begin(failed.job(), "late", 1);
            finish(begin(failed.job(), "done", 2));
        }
        try (DistributedWrite again = DistributedWrite.create(STORAGE, table.root(), SCHEMA, SORTED)) {
            again.commit(List.of(finish(begin(again.job(), "done", 3))));
        }
        assertThatThrownBy(() -> finish(late)).hasMessageContaining("has ended");

        assertThat(table.verifiedIds()).containsExactly(3L);
        assertThat(table.log().list(table.log().dataFolder())).hasSize(1);
    }

    @Test
    void twoFirstAppendsBothCount() {
        try (DistributedWrite slow = DistributedWrite.firstAppend(STORAGE, table.root(), SCHEMA, SORTED);
                DistributedWrite fast = DistributedWrite.firstAppend(STORAGE, table.root(), SCHEMA, SORTED)) {
            PartWriter.Files finished = finish(begin(slow.job(), "a", 1));
            PartWriter running = begin(slow.job(), "b", 2);
            fast.commit(List.of(finish(begin(fast.job(), "a", 3))));
            table.vacuum();
            slow.commit(List.of(finished, finish(running)));
        }
        assertThat(table.verifiedIds()).containsExactly(1L, 2L, 3L);
        table.assertVacuumsClean();
    }

    @Test
    void anOverwriteThatIsOvertakenFails() {
        IdTable.write(table.editor().create(SCHEMA, SORTED), 1);
        try (DistributedWrite write = DistributedWrite.append(STORAGE, table.root(), SCHEMA, 0)) {
            List<PartWriter.Files> files = List.of(finish(begin(write.job(), "a", 2)));
            table.append(2);
            assertThatThrownBy(() -> write.commitInPlaceOfEqual(List.of("id"), files))
                    .isInstanceOf(CommitConflictException.class);
        }
        assertThat(table.verifiedIds()).containsExactly(1L, 2L);
        assertThat(table.log().list(table.log().dataFolder())).hasSize(2);
    }

    private static PartWriter begin(WriteJob job, String attempt, long id) {
        PartWriter writer = job.writer(STORAGE, attempt, 0, ONE_THREAD);
        Batch rows = new Batch(SCHEMA);
        rows.appendRow(id);
        writer.write(rows);
        return writer;
    }

    private static PartWriter.Files finish(PartWriter writer) {
        try (writer) {
            return writer.finish();
        }
    }
}
