package io.staffa.service.internal.follow;

import io.staffa.format.DataType;
import io.staffa.format.Field;
import io.staffa.format.Schema;
import io.staffa.format.TypeKind;
import io.staffa.table.CommitConflictException;
import io.staffa.table.TableChange;
import io.staffa.table.TableOptions;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyOut;
import org.postgresql.replication.ReplicationSlotInfo;

/** Replaces the table with the rows that the source had where a new slot starts. */
record SnapshotCopy(FollowSettings settings, Target target, Catalog catalog, Slot slot, Server server) {
    /** The state of a serialisation failure, after which a follower tries again. */
    private static final String TRY_AGAIN = "40001";

    /** Returns how many rows it copied. On failure it leaves no slot to hold on to the server's log, if it can. */
    long run(Control control, SourceTable before, Optional<Target.State> old)
            throws SQLException, InterruptedException {
        try (Connection reader = settings.address().connect()) {
            ReplicationSlotInfo start = slot.recreate();
            Sql.run(reader, "SET TRANSACTION SNAPSHOT '" + start.getSnapshotName() + "'");
            Interruptible.run(reader, "LOCK " + before.ownRows() + " IN ACCESS SHARE MODE");
            SourceTable table = catalog.read(reader, slot.name());
            // A table that was rewritten between the snapshot and the lock would look empty.
            SourceTable present = control.ask(connection -> catalog.read(connection, slot.name()));
            if (!table.equals(present) || table.oid() != before.oid()) {
                throw new SQLException("The table was altered as its snapshot began", TRY_AGAIN);
            }
            return copy(reader, table, start.getConsistentPoint().asLong(), old);

        } catch (SQLException | RuntimeException | InterruptedException e) {
            try {
                slot.drop();
            } catch (SQLException disconnected) {
                e.addSuppressed(disconnected);
            }
            throw e;
        }
    }

    /** Returns the columns to copy, with the types that their declarations give. */
    List<Field> fieldsOf(SourceTable table) {
        return copied(table).stream()
                .map(column -> new Field(
                        column.name(),
                        settings.asText().contains(column.name()) ? DataType.STRING : column.type(),
                        column.placeInKey() == 0))
                .toList();
    }

    private List<SourceColumn> copied(SourceTable table) {
        return table.columns().stream()
                .filter(column -> !settings.skipped().contains(column.name()))
                .toList();
    }

    private long copy(Connection reader, SourceTable table, long position, Optional<Target.State> old)
            throws SQLException, InterruptedException {
        Schema schema = schemaOf(reader, table);
        TableOptions options = target.optionsFor(schema, table.key(), old);
        Instant time = Sql.rows(
                        reader,
                        "SELECT now()",
                        row -> row.getObject(1, OffsetDateTime.class).toInstant())
                .get(0);
        try (TableChange change = target.editor().begin(options)) {
            // A replacement fails after any commit since its start, and this covers the time before.
            if (!target.state().map(Target.State::bookmark).equals(old.map(Target.State::bookmark))) {
                throw new CommitConflictException(settings.location());
            }
            long count = 0;
            try (RowSink rows = new RowSink(schema, columns -> change.replace(columns, options))) {
                PostgresText values = new PostgresText(schema, table);
                CopyOut lines = reader.unwrap(PGConnection.class)
                        .getCopyAPI()
                        .copyOut("COPY (SELECT "
                                + schema.names().stream().map(Sql::quoted).collect(Collectors.joining(", ")) + " FROM "
                                + table.ownRows() + ") TO STDOUT");
                for (byte[] line = lines.readFromCopy(); line != null; line = lines.readFromCopy(), count++) {
                    if (Thread.interrupted()) {
                        throw new InterruptedException();
                    }
                    CopyLine fields = new CopyLine(line);
                    rows.add(column -> values.parse(column, fields.next()));
                }
                // Sorting takes long, and needs neither the lock nor the snapshot.
                reader.commit();
                rows.complete();
            }
            new Bookmark(
                            Bookmark.identityOf(server, settings.address().database(), table),
                            slot.name(),
                            server.timeline(),
                            position,
                            table.fingerprint(),
                            Digest.of(schema))
                    .storeIn(change);
            change.mark(Bookmark.TIME, time.toString());
            change.commit();
            return count;
        }
    }

    /** A geometry that declares no SRID takes that of one of its values. */
    private Schema schemaOf(Connection reader, SourceTable table) throws SQLException {
        List<Field> fields = new ArrayList<>(fieldsOf(table));
        List<SourceColumn> columns = copied(table);
        for (int i = 0; i < fields.size(); i++) {
            Field field = fields.get(i);
            if (field.type().kind() == TypeKind.GEOMETRY && columns.get(i).leavesSridOpen()) {
                String name = Sql.quoted(field.name());
                for (String header : Sql.texts(
                        reader,
                        "SELECT left(concat(" + name + "), ?) FROM " + table.ownRows() + " WHERE " + name
                                + " IS NOT NULL LIMIT 1",
                        2 * Ewkb.HEADER_BYTES)) {
                    fields.set(
                            i,
                            Field.of(
                                    field.name(),
                                    Ewkb.typeOf(Ewkb.sridOf(HexFormat.of().parseHex(header)))));
                }
            }
        }
        return Schema.of(fields);
    }
}
