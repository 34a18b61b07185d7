package io.staffa.hadoop;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.table.CommitConflictException;
import io.staffa.table.TableEditor;
import io.staffa.writer.StaffaWriter;
import io.staffa.writer.WriterOptions;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;

/** A process that changes a table in rounds. It prints a byte when it is ready for one, and reads one to start it. */
final class Racer {
    static final Schema SCHEMA = Schema.parse("id BIGINT");
    static final int APPENDS = 6;
    static final int ROWS = 10;
    static final int DELETES = 4;

    private Racer() {}

    /** Takes the table, and 0 or 1. Both append; then 0 deletes while 1 compacts. */
    public static void main(String[] arguments) throws IOException {
        Configuration settings = new Configuration();
        settings.setInt("dfs.replication", 2);
        TableEditor editor = TableEditor.at(new HadoopStorage(settings), arguments[0], WriterOptions.defaults());
        int racer = Integer.parseInt(arguments[1]);
        for (long round = 0; round < APPENDS; round++) {
            try (StaffaWriter writer = editor.append(SCHEMA)) {
                for (int row = 0; row < ROWS; row++) {
                    writer.writeRow((round * ROWS + row) * 2 + racer);
                }
                awaitStart();
                writer.commit();
            }
        }
        for (long round = 0; round < DELETES; round++) {
            Filter doomed = Filter.equal("id", round);
            awaitStart();
            untilCommitted(racer == 0 ? () -> editor.delete(doomed) : editor::compact);
        }
    }

    private static void awaitStart() throws IOException {
        System.out.write(0);
        System.out.flush();
        if (System.in.read() < 0) {
            throw new IOException("The test has ended");
        }
    }

    private static void untilCommitted(Runnable change) {
        try {
            change.run();
        } catch (CommitConflictException lost) {
            // The other process makes one commit in a round.
            change.run();
        }
    }
}
