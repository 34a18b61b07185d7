package io.staffa.service.internal.follow;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Gives a class of tests a server, and each test a table of its own. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Timeout(180)
abstract class WithPostgres {
    /** Text that does not compress, and is too long to be kept in its row. */
    static final String LARGE = "(SELECT string_agg(md5(random()::text), '') FROM generate_series(1, 200))";

    Postgres postgres;
    private Path folder;
    private int tables;

    /** Returns the folder of the server's programs, or null for those from Maven. */
    String bin() {
        return null;
    }

    @BeforeAll
    void startServer(@TempDir Path temporary) throws IOException {
        folder = temporary;
        postgres = new Postgres(folder.resolve("server"), bin());
    }

    @AfterAll
    void stopServer() throws IOException {
        postgres.close();
    }

    /** Runs the statements that make a new table, which they call {@code $t}. */
    Followed create(String... transactions) throws SQLException {
        String name = "t" + ++tables;
        Followed followed = new Followed(postgres, name, folder.resolve(name));
        change(followed, transactions);
        return followed;
    }

    void change(Followed followed, String... transactions) throws SQLException {
        postgres.run(Stream.of(transactions)
                .map(sql -> sql.replace("$t", followed.table))
                .toArray(String[]::new));
    }

    List<String> slotsAndPublicationsOf(Followed followed) throws SQLException {
        return postgres.texts(
                "SELECT name FROM (SELECT slot_name FROM pg_replication_slots UNION ALL SELECT pubname FROM pg_publication) s(name)"
                        + " WHERE name ~ '_" + followed.table + "_'");
    }
}
