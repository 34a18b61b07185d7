package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.staffa.format.IndexSpec;
import io.staffa.format.StaffaException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whichever storage call fails, the table is the old one or the new one, and the caller is not misled. */
class StorageFaultTest {
    enum Kind {
        CREATE,
        REPLACE,
        APPEND,
        DELETE,
        UPSERT,
        COMPACT,
        INDEX,
        VACUUM
    }

    enum Fault {
        BEFORE,
        AFTER,
        BEFORE_AND_ALL_LATER,
        AFTER_AND_ALL_LATER
    }

    @ParameterizedTest
    @EnumSource
    void everyCallFailsInTurn(Kind kind) {
        SteppedStorage start = kind == Kind.CREATE ? new SteppedStorage() : IdTable.sample();
        if (kind == Kind.VACUUM) {
            new IdTable(start).editor().compact();
            IdTable dying = new IdTable(start.through((call, effect) -> {
                if (call.startsWith("delete") || call.startsWith("publish table/data")) {
                    throw new StaffaException("The writer died");
                }
                effect.run();
            }));
            assertThatThrownBy(() -> dying.append(9)).hasMessageContaining("died");
        }
        List<String> calls = new ArrayList<>();
        change(kind, new IdTable(start.copy().through((call, effect) -> {
            calls.add(call);
            effect.run();
        })));
        assertThat(calls).anyMatch(call -> call.matches("publish .*manifest"));
        for (int call = 0; call < calls.size(); call++) {
            for (Fault fault : Fault.values()) {
                // A call that only looks has no effect to come before or after.
                if (fault.name().startsWith("BEFORE") || calls.get(call).matches("(create|write|publish|delete) .*")) {
                    check(kind, start.copy(), call, fault, fault + " " + calls.get(call));
                }
            }
        }
    }

    private static void check(Kind kind, SteppedStorage storage, int failing, Fault fault, String what) {
        IdTable table = new IdTable(storage);
        long oldVersion = table.log().newestVersion();
        AtomicInteger calls = new AtomicInteger();
        Throwable error = catchThrowable(() -> change(kind, new IdTable(storage.through((call, effect) -> {
            int number = calls.getAndIncrement();
            boolean fails =
                    number == failing || (number > failing && fault.name().endsWith("LATER"));
            if (!fails || (number == failing && fault.name().startsWith("AFTER"))) {
                effect.run();
            }
            if (fails) {
                throw new StaffaException("The disk failed");
            }
        }))));
        boolean landed = table.log().newestVersion() > oldVersion;
        if (error == null) {
            assertThat(landed).as(what).isTrue();
        } else {
            assertThat(error).as(what).isInstanceOf(StaffaException.class).hasMessageContaining("The disk failed");
            if (landed && kind != Kind.VACUUM) {
                assertThat(error.getMessage()).as(what).containsAnyOf("was made", "may have been made");
            }
        }
        if (kind == Kind.CREATE && !landed) {
            assertThatThrownBy(table::open).as(what).isInstanceOf(StaffaException.class);
            change(kind, table);
        }
        table.assertVacuumsClean();
        assertThat(table.verifiedIds())
                .as(what)
                .isEqualTo(landed || kind == Kind.CREATE ? idsAfter(kind) : List.of(1L, 2L, 3L));
    }

    private static void change(Kind kind, IdTable table) {
        TableEditor editor = table.editor();
        switch (kind) {
            case CREATE -> IdTable.write(editor.create(IdTable.SCHEMA, IdTable.SORTED.files(2)), 7, 8);
            case REPLACE -> IdTable.write(editor.replace(IdTable.SCHEMA, IdTable.SORTED), 7, 8);
            case APPEND -> table.append(7);
            case DELETE -> table.delete(1);
            case UPSERT -> IdTable.write(editor.upsert(IdTable.SCHEMA, List.of("id")), 3, 7);
            case COMPACT -> editor.compact();
            case INDEX -> editor.addIndex(new IndexSpec("bloom", List.of("id")));
            case VACUUM -> table.vacuumAnHourLater();
        }
    }

    private static List<Long> idsAfter(Kind kind) {
        return switch (kind) {
            case CREATE, REPLACE -> List.of(7L, 8L);
            case APPEND, UPSERT -> List.of(1L, 2L, 3L, 7L);
            case DELETE -> List.of(2L, 3L);
            case COMPACT, INDEX, VACUUM -> List.of(1L, 2L, 3L);
        };
    }
}
