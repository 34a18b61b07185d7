package io.staffa.service.internal.follow;

import io.staffa.table.Table;
import io.staffa.table.TableChange;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a table records of its source, in marks that are committed with its rows.
 *
 * @param identity the source's system identifier, database and table OID
 * @param position the end of the last transaction that the table has, or a later place with no change between
 * @param columns a digest of the table's own columns, which tells if someone has altered them
 */
record Bookmark(String identity, String slot, String timeline, long position, Fingerprint fingerprint, String columns) {
    /** When PostgreSQL committed the last transaction that the table has. */
    static final String TIME = "source.time";

    static final String POSITION = "source.position";
    private static final String IDENTITY = "source.identity";
    private static final String SLOT = "source.slot";
    private static final String TIMELINE = "source.timeline";
    private static final String FINGERPRINT = "source.fingerprint";
    private static final String COLUMNS = "source.columns";

    static Optional<Bookmark> of(Table table) {
        Function<String, String> mark = name -> table.mark(name).orElseThrow();
        return Stream.of(IDENTITY, SLOT, TIMELINE, POSITION, FINGERPRINT, COLUMNS)
                        .allMatch(name -> table.mark(name).isPresent())
                ? Optional.of(new Bookmark(
                        mark.apply(IDENTITY),
                        mark.apply(SLOT),
                        mark.apply(TIMELINE),
                        Sql.position(mark.apply(POSITION)),
                        Fingerprint.parse(mark.apply(FINGERPRINT)),
                        mark.apply(COLUMNS)))
                : Optional.empty();
    }

    static String identityOf(Server server, String database, SourceTable table) {
        return databaseOf(server, database) + Integer.toUnsignedString(table.oid());
    }

    /** Returns what the identities of all of a database's tables start with. */
    static String databaseOf(Server server, String database) {
        return "system " + server.system() + ", database " + Sql.quoted(database) + ", table ";
    }

    Bookmark movedTo(long later, Fingerprint present) {
        return new Bookmark(identity, slot, timeline, later, present, columns);
    }

    void storeIn(TableChange change) {
        change.mark(IDENTITY, identity);
        change.mark(SLOT, slot);
        change.mark(TIMELINE, timeline);
        change.mark(POSITION, Sql.lsn(position));
        change.mark(FINGERPRINT, fingerprint.text());
        change.mark(COLUMNS, columns);
    }

    /** Makes a change fail if another follower, or a restore, moves the table from here before it commits. */
    void requireIn(TableChange change) {
        change.requireMark(POSITION, Sql.lsn(position));
    }
}
