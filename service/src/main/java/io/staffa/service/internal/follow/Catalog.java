package io.staffa.service.internal.follow;

import io.staffa.format.StaffaException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Reads a table's definition, and refuses one that cannot be followed. It takes no lock on the table. */
final class Catalog {
    private static final String MEMBERS = """
            WITH RECURSIVE tree(oid, attached) AS (
                SELECT c.oid, '' FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
                WHERE n.nspname = ?::name AND c.relname = ?::name
              UNION ALL
                SELECT i.inhrelid, i.xmin::text FROM tree JOIN pg_inherits i ON i.inhparent = tree.oid
                JOIN pg_class c ON c.oid = i.inhrelid AND c.relispartition)
            SELECT c.oid::int, c.oid::regclass::text, c.relkind, c.relpersistence = 'p', c.relreplident,
                coalesce(k.oid, 0), k.condeferrable, i.indisreplident, concat(c.relfilenode, '/', attached)
            FROM tree JOIN pg_class c USING (oid)
            LEFT JOIN pg_constraint k ON k.conrelid = c.oid AND k.contype = 'p'
            LEFT JOIN pg_index i ON i.indexrelid = k.conindid
            ORDER BY attached <> '', c.oid""";

    private static final String COLUMNS = """
            WITH RECURSIVE unwrapped(attrelid, attnum, type, modifier, rank) AS (
                SELECT attrelid, attnum, atttypid, atttypmod, 0 FROM pg_attribute
                WHERE attrelid = ?::oid AND attnum > 0 AND NOT attisdropped
              UNION ALL
                SELECT attrelid, attnum, CASE typtype WHEN 'd' THEN typbasetype ELSE typelem END,
                    CASE typtype WHEN 'd' THEN typtypmod ELSE modifier END, rank + (typtype <> 'd')::int
                FROM unwrapped JOIN pg_type t ON t.oid = type WHERE typtype = 'd' OR typoutput = 'array_out'::regproc)
            SELECT attnum, attname, atttypid::int, atttypmod,
                CASE WHEN typnamespace = 'pg_catalog'::regnamespace
                    OR typtype = 'b' AND typname IN ('geometry', 'geography') THEN typname ELSE '' END,
                modifier, greatest(rank, attndims), attgenerated <> '',
                (SELECT array_position(conkey, attnum) FROM pg_constraint WHERE conrelid = attrelid AND contype = 'p')
            FROM unwrapped JOIN pg_attribute USING (attrelid, attnum) JOIN pg_type t ON t.oid = type
            WHERE typtype <> 'd' AND typoutput <> 'array_out'::regproc ORDER BY attnum""";

    /** Renaming an enum's label, or altering a composite type, changes the text of stored values. */
    private static final String INNER_TYPES = """
            WITH RECURSIVE used(oid) AS (
                SELECT atttypid FROM pg_attribute WHERE attrelid = ?::oid AND attnum > 0
              UNION
                SELECT part FROM used JOIN pg_type t USING (oid), LATERAL (
                    SELECT typbasetype UNION ALL SELECT typelem
                    UNION ALL SELECT rngsubtype FROM pg_range WHERE rngtypid = t.oid
                    UNION ALL SELECT atttypid FROM pg_attribute WHERE attrelid = typrelid AND attnum > 0) parts(part))
            SELECT concat(e.oid, ' ', enumlabel) COLLATE "C" FROM used JOIN pg_enum e ON enumtypid = used.oid
            UNION ALL
            SELECT concat(attrelid, ' ', attnum, ' ', atttypid) FROM used JOIN pg_type USING (oid)
            JOIN pg_attribute ON attrelid = typrelid AND attnum > 0
            ORDER BY 1""";

    private static final String DEFINITIONS =
            "SELECT xmin FROM pg_attribute WHERE attrelid = ?::oid AND attnum > 0 ORDER BY attnum";

    private static final String PUBLICATION = """
            SELECT concat_ws(' ', p.oid, p.xmin, r.oid, r.xmin) FROM pg_publication p
            JOIN pg_publication_rel r ON r.prpubid = p.oid WHERE pubname = ?::name AND prrelid = ?::oid""";

    /** From this release, UPDATE fails on a published table whose replica identity has a generated column. */
    private static final int STRICT_ON_GENERATED = 18;

    private final FollowSettings settings;
    private final List<String> path;
    private final String name;

    /** The table or one of its partitions. */
    private record Member(
            int oid,
            String name,
            String kind,
            boolean logged,
            String identity,
            long key,
            boolean keyIsDeferrable,
            boolean keyIsIdentity,
            String file) {}

    Catalog(Connection connection, FollowSettings settings) throws SQLException {
        this.settings = settings;
        List<String> parts = Sql.texts(connection, "SELECT unnest(parse_ident(?))", settings.table());
        if (parts.size() > 2) {
            throw new StaffaException("Give the table as SCHEMA.NAME, not " + settings.table());
        }
        path = parts.size() == 1 ? List.of("public", parts.get(0)) : parts;
        name = Sql.quoted(path.get(0)) + "." + Sql.quoted(path.get(1));
    }

    String tableName() {
        return name;
    }

    /** Reads within the connection's transaction, which the caller ends. */
    SourceTable read(Connection connection, String publication) throws SQLException {
        List<Member> members = Sql.rows(
                connection,
                MEMBERS,
                row -> new Member(
                        row.getInt(1),
                        row.getString(2),
                        row.getString(3),
                        row.getBoolean(4),
                        row.getString(5),
                        row.getLong(6),
                        row.getBoolean(7),
                        row.getBoolean(8),
                        row.getString(9)),
                path.toArray());
        if (members.isEmpty()) {
            throw new StaffaException(
                    settings.address() + " has no table " + name
                            + ". If it was renamed, give its new name. If it was dropped, run this with --drop, as a slot holds on to the server's log");
        }
        members.forEach(Catalog::requireFollowable);
        Member table = members.get(0);
        List<SourceColumn> columns = Sql.rows(
                connection,
                COLUMNS,
                row -> new SourceColumn(
                        row.getInt(1),
                        row.getString(2),
                        row.getInt(3),
                        row.getInt(4),
                        row.getString(5),
                        row.getInt(6),
                        row.getInt(7),
                        row.getBoolean(8),
                        row.getInt(9)),
                table.oid);
        requireStreamable(
                columns,
                connection.getMetaData().getDatabaseMajorVersion() >= STRICT_ON_GENERATED
                        && members.stream().anyMatch(member -> member.identity.equals("f")));
        Fingerprint fingerprint = new Fingerprint(
                Digest.of(
                        columns.stream()
                                .map(column -> List.of(
                                        column.number(),
                                        column.name(),
                                        column.typeOid(),
                                        column.modifier(),
                                        column.generated()))
                                .toList(),
                        table.key,
                        Sql.texts(connection, INNER_TYPES, table.oid),
                        new TreeSet<>(settings.asText()),
                        new TreeSet<>(settings.skipped())),
                Digest.of(members.stream()
                        .skip(1)
                        .map(member -> member.oid + " " + member.file)
                        .toList()),
                Digest.of(Sql.texts(connection, PUBLICATION, publication, table.oid)),
                Digest.of(Sql.texts(connection, DEFINITIONS, table.oid)),
                table.file);
        return new SourceTable(
                table.oid,
                name,
                table.kind.equals("p"),
                members.stream().map(Member::oid).collect(Collectors.toSet()),
                columns,
                fingerprint);
    }

    private static void requireFollowable(Member member) {
        if (!Set.of("r", "p").contains(member.kind) || !member.logged) {
            throw new StaffaException("PostgreSQL logs no changes of " + member.name
                    + ". Follow a table that is not a view, foreign or unlogged");
        }
        if (member.key == 0 || member.keyIsDeferrable) {
            throw new UnfitKey(
                    member.name
                            + " needs a primary key that is not deferrable, as publishing it would otherwise make its UPDATEs fail. Add one");
        }
        if (!Set.of("d", "f").contains(member.identity) && !member.keyIsIdentity) {
            throw new UnfitKey("The changes of " + member.name + " would not name its primary key. Run ALTER TABLE "
                    + member.name + " REPLICA IDENTITY DEFAULT");
        }
    }

    private void requireStreamable(List<SourceColumn> columns, boolean identityHasAll) {
        Set<String> unknown = new TreeSet<>(settings.asText());
        unknown.addAll(settings.skipped());
        for (SourceColumn column : columns) {
            unknown.remove(column.name());
            String described = "The column " + Sql.quoted(column.name()) + " of " + name;
            boolean isSkipped = settings.skipped().contains(column.name());
            if (column.generated() && (column.placeInKey() > 0 || identityHasAll)) {
                throw new UnfitKey(
                        described
                                + " is generated, so PostgreSQL does not send it. Keep it out of the primary key and the replica identity");
            }
            if (column.generated() && !isSkipped) {
                throw new StaffaException(
                        described
                                + " is generated, so PostgreSQL does not send it. Name it in --skip-column, or fill it by a trigger");
            }
            if (isSkipped && column.placeInKey() > 0) {
                throw new StaffaException(described + " is in the primary key, so it cannot be skipped");
            }
        }
        if (!unknown.isEmpty()) {
            throw new StaffaException(name + " has no column "
                    + Sql.quoted(unknown.iterator().next()) + ". Take it out of --as-text and --skip-column");
        }
    }
}
