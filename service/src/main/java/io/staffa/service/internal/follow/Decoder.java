package io.staffa.service.internal.follow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.staffa.format.Schema;
import io.staffa.format.StaffaException;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/** Turns the messages of pgoutput's protocol 1 into changes of rows. */
final class Decoder {
    private static final Instant POSTGRES_EPOCH = Instant.parse("2000-01-01T00:00:00Z");

    private final SourceTable table;
    private final PendingChanges changes;
    private final PostgresText values;
    private final int width;

    /** For each column of the stream, its place in the table, or -1 if it is skipped. */
    private final int[] places;

    private boolean inTransaction;
    private Instant commitTime = POSTGRES_EPOCH;
    private Instant lastChangeTime = POSTGRES_EPOCH;
    private long lastCommitEnd;

    Decoder(SourceTable table, Schema schema, PendingChanges changes) {
        this.table = table;
        this.changes = changes;
        this.values = new PostgresText(schema, table);
        this.width = schema.size();
        this.places = table.streamed().stream()
                .map(SourceColumn::name)
                .mapToInt(schema.names()::indexOf)
                .toArray();
    }

    boolean inTransaction() {
        return inTransaction;
    }

    long lastCommitEnd() {
        return lastCommitEnd;
    }

    /** Returns when the last transaction that changed the table was committed. */
    Instant lastChangeTime() {
        return lastChangeTime;
    }

    void accept(ByteBuffer message) {
        char kind = (char) message.get();
        switch (kind) {
            case 'B' -> {
                skip(message, Long.BYTES);
                commitTime = POSTGRES_EPOCH.plus(message.getLong(), ChronoUnit.MICROS);
                inTransaction = true;
            }
            case 'C' -> {
                // The flags, and the commit's start.
                skip(message, 1 + Long.BYTES);
                lastCommitEnd = message.getLong();
                inTransaction = false;
            }
            case 'R' -> checkRelation(message);
            case 'I', 'U', 'D' -> changeRow(kind, message);
            case 'T' -> {
                lastChangeTime = commitTime;
                changes.truncate();
            }
            case 'Y', 'O' -> {
                // The names of types and of origins change no row.
            }
            default -> throw new StaffaException("PostgreSQL sent a message of the unknown kind " + kind);
        }
    }

    private void changeRow(char kind, ByteBuffer message) {
        if (message.getInt() != table.oid()) {
            throw new SnapshotNeeded("the stream has rows of another table");
        }
        lastChangeTime = commitTime;
        int bytes = message.remaining();
        // An old row comes first for a delete, a changed or large key, or REPLICA IDENTITY FULL.
        boolean hasOld = message.get() != 'N';
        @Nullable Object[] first = tuple(message);
        if (kind == 'D') {
            changes.delete(first, bytes);
        } else if (hasOld) {
            skip(message, 1);
            changes.update(first, tuple(message), bytes);
        } else {
            changes.put(first, bytes);
        }
    }

    private @Nullable Object[] tuple(ByteBuffer message) {
        skip(message, Short.BYTES);
        @Nullable Object[] row = new Object[width];
        for (int place : places) {
            byte form = message.get();
            String text = form == 't' ? text(message, message.getInt()) : null;
            if (place >= 0) {
                row[place] = form == 'u' ? PendingChanges.UNCHANGED : values.parse(place, text);
            }
        }
        return row;
    }

    /** The catalog shows only the present, while this shows the table as it was for the rows that follow. */
    private void checkRelation(ByteBuffer message) {
        int oid = message.getInt();
        if (!table.members().contains(oid)) {
            throw new SnapshotNeeded("the stream has rows of an unknown partition");
        }
        if (oid != table.oid()) {
            return;
        }
        // Its schema, name and kind of replica identity.
        name(message);
        name(message);
        skip(message, 1);
        boolean same = message.getShort() == places.length;
        for (SourceColumn column : table.streamed()) {
            same = same
                    && ((message.get() & 1) == 1 || column.placeInKey() == 0)
                    && name(message).equals(column.name())
                    && message.getInt() == column.typeOid()
                    && message.getInt() == column.modifier();
        }
        if (!same) {
            throw new SnapshotNeeded("the columns, their types or the key have changed");
        }
    }

    private static String name(ByteBuffer message) {
        int length = 0;
        while (message.get(message.position() + length) != 0) {
            length++;
        }
        String name = text(message, length);
        skip(message, 1);
        return name;
    }

    private static String text(ByteBuffer message, int length) {
        String text = new String(message.array(), message.arrayOffset() + message.position(), length, UTF_8);
        skip(message, length);
        return text;
    }

    private static void skip(ByteBuffer message, int bytes) {
        message.position(message.position() + bytes);
    }
}
