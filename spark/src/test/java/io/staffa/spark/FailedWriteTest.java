package io.staffa.spark;

import static io.staffa.spark.LocalSpark.SPARK;
import static io.staffa.spark.Written.rowsOf;
import static io.staffa.spark.Written.writer;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.staffa.format.Schema;
import io.staffa.table.TableEditor;
import io.staffa.table.TableOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.LongStream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Tasks and jobs that fail, are cancelled or are overtaken, half-way through a file. */
class FailedWriteTest {
    private static final int ROWS = 6_000;

    /** The tasks run in this process, and so can reach these. */
    private static final AtomicReference<Runnable> MISHAP = new AtomicReference<>(() -> {});

    private static final AtomicReference<Phaser> FIRST_ENDED = new AtomicReference<>(new Phaser(1));

    @TempDir
    Path folder;

    @Test
    void retriesATask() {
        writer(rowsWith(() -> {
                    if (TaskContext.get().attemptNumber() == 0) {
                        throw new IllegalStateException("mishap");
                    }
                }))
                .save(folder.toString());
        assertThat(rowsOf(folder)).isEqualTo(ids(ROWS));
    }

    @Test
    void aFailedJobChangesNothing() {
        Path table = folder.resolve("table");
        assertThatThrownBy(() -> writer(failing()).save(table.toString())).hasMessageContaining("mishap");
        assertThat(folder).isEmptyDirectory();

        writer(SPARK.range(2).toDF()).save(table.toString());
        for (String mode : List.of("append", "overwrite")) {
            assertThatThrownBy(() -> writer(failing()).mode(mode).save(table.toString()))
                    .hasMessageContaining("mishap");
            assertThat(rowsOf(table)).isEqualTo(ids(2));
        }
    }

    @Test
    void aFailedOverwriteOfPartitionsChangesNothing() {
        SPARK.sql("CREATE TABLE failing (id BIGINT) USING staffa LOCATION '" + folder + "'");
        SPARK.sql("INSERT INTO failing VALUES (0)");
        assertThatThrownBy(() -> failing().writeTo("failing").overwritePartitions())
                .hasMessageContaining("mishap");
        assertThat(rowsOf(folder)).isEqualTo(ids(1));
    }

    @Test
    void aCancelledJobChangesNothing() {
        writer(SPARK.range(2).toDF()).save(folder.toString());
        Phaser taskEnded = new Phaser(1);
        Phaser jobEnded = new Phaser(1);
        Dataset<Row> cancelled = rowsWith(() -> {
            TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> taskEnded.arrive());
            SPARK.sparkContext().cancelAllJobs();
            jobEnded.awaitAdvance(0);
        });
        try {
            assertThatThrownBy(() -> writer(cancelled).mode("append").save(folder.toString()))
                    .hasMessageContaining("cancelled");
        } finally {
            jobEnded.arrive();
        }
        taskEnded.awaitAdvance(0);
        assertThat(rowsOf(folder)).isEqualTo(ids(2));
    }

    @Test
    void anAppendThatIsOvertakenAddsItsRows() {
        // First to a table that is yet to be made, then to one that is there, and is vacuumed too.
        for (int round = 1; round <= 2; round++) {
            boolean isFirst = round == 1;
            writer(rowsWith(() -> {
                        var editor = TableEditor.at(folder);
                        var schema = Schema.parse("id BIGINT");
                        try (var other =
                                isFirst ? editor.create(schema, TableOptions.defaults()) : editor.append(schema)) {
                            other.writeRow(-1L);
                            other.commit();
                        }
                        editor.vacuum(Duration.ZERO);
                    }))
                    .mode("append")
                    .save(folder.toString());
            assertThat(rowsOf(folder)).hasSize(round * (ROWS + 1));
        }
    }

    private static Dataset<Row> failing() {
        return rowsWith(() -> {
            throw new IllegalStateException("mishap");
        });
    }

    /** Returns two partitions, of which the second has a mishap once its file is begun and the first is finished. */
    private static Dataset<Row> rowsWith(Runnable mishap) {
        MISHAP.set(mishap);
        FIRST_ENDED.set(new Phaser(1));
        return SPARK.range(0, ROWS, 1, 2).toDF().filter((FilterFunction<Row>) row -> {
            Phaser ended = FIRST_ENDED.get();
            if (row.getLong(0) == 0) {
                TaskContext.get().addTaskCompletionListener((TaskCompletionListener) task -> ended.arrive());
            } else if (row.getLong(0) == ROWS - 1) {
                ended.awaitAdvance(0);
                MISHAP.get().run();
            }
            return true;
        });
    }

    private static List<String> ids(int count) {
        return LongStream.range(0, count).mapToObj(String::valueOf).toList();
    }
}
