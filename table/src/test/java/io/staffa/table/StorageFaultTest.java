package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.staffa.format.DataType;
import io.staffa.format.Filter;
import io.staffa.format.IndexSpec;
import io.staffa.format.StaffaException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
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
        VACUUM,
        ALTER,
        RESTORE,
        ERASE,
        /** An append that merges files and removes old versions. */
        TENDING,
        /** A compaction that loses a race to a delete. */
        REBASE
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
        if (kind == Kind.TENDING) {
            IdTable table = new IdTable(start);
            table.append(5);
            table.append(6);
            table.editor().alter(new Alteration.Retain(Duration.ZERO));
        }
        List<String> calls = new ArrayList<>();
        change(kind, start.copy(), (call, effect) -> {
            calls.add(call);
            effect.run();
        });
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
        List<Long> oldIds = kind == Kind.CREATE ? List.of() : table.verifiedIds();
        AtomicInteger calls = new AtomicInteger();
        Throwable error = catchThrowable(() -> change(kind, storage, (call, effect) -> {
            int number = calls.getAndIncrement();
            boolean fails =
                    number == failing || (number > failing && fault.name().endsWith("LATER"));
            if (!fails || (number == failing && fault.name().startsWith("AFTER"))) {
                effect.run();
            }
            if (fails) {
                throw new StaffaException("The disk failed");
            }
        }));
        boolean raced = kind == Kind.REBASE && table.log().newestVersion() > oldVersion;
        boolean landed = table.log().newestVersion() > oldVersion + (raced ? 1 : 0);
        if (error == null) {
            assertThat(landed).as(what).isTrue();
        } else {
            // An erasure that could not remove its own lease is held up by it.
            assertThat(error)
                    .as(what)
                    .isInstanceOf(StaffaException.class)
                    .message()
                    .containsAnyOf("The disk failed", "not yet erased");
            if (landed && kind != Kind.VACUUM) {
                assertThat(error.getMessage())
                        .as(what)
                        .containsAnyOf("was made", "may have been made", "not yet erased");
            }
        }
        if (kind == Kind.CREATE && !landed) {
            assertThatThrownBy(table::open).as(what).isInstanceOf(StaffaException.class);
            change(kind, storage, (call, effect) -> effect.run());
        }
        table.assertVacuumsClean();
        assertThat(table.verifiedIds())
                .as(what)
                .isEqualTo(landed || raced || kind == Kind.CREATE ? idsAfter(kind) : oldIds);
    }

    private static void change(Kind kind, SteppedStorage storage, SteppedStorage.Step step) {
        AtomicBoolean races = new AtomicBoolean(kind == Kind.REBASE);
        IdTable table = new IdTable(storage.through((call, effect) -> {
            if (call.matches("create .*manifest") && races.getAndSet(false)) {
                new IdTable(storage).delete(1);
            }
            step.take(call, effect);
        }));
        TableEditor editor = table.editor();
        switch (kind) {
            case CREATE -> IdTable.write(editor.create(IdTable.SCHEMA, IdTable.SORTED.files(2)), 7, 8);
            case REPLACE -> IdTable.write(editor.replace(IdTable.SCHEMA, IdTable.SORTED), 7, 8);
            case APPEND, TENDING -> table.append(7);
            case ALTER -> editor.alter(new Alteration.Add("more", DataType.INT));
            case RESTORE -> editor.restore(1);
            case ERASE -> editor.erase(Filter.equal("id", 1));
            case DELETE -> table.delete(1);
            case UPSERT -> IdTable.write(editor.upsert(IdTable.SCHEMA, List.of("id")), 3, 7);
            case COMPACT, REBASE -> editor.compact();
            case INDEX -> editor.addIndex(new IndexSpec("bloom", List.of("id")));
            case VACUUM -> table.vacuumAnHourLater();
        }
    }

    private static List<Long> idsAfter(Kind kind) {
        return switch (kind) {
            case CREATE, REPLACE -> List.of(7L, 8L);
            case APPEND, UPSERT -> List.of(1L, 2L, 3L, 7L);
            case TENDING -> List.of(1L, 2L, 3L, 5L, 6L, 7L);
            case RESTORE -> List.of(1L, 3L);
            case DELETE, ERASE, REBASE -> List.of(2L, 3L);
            case COMPACT, INDEX, VACUUM, ALTER -> List.of(1L, 2L, 3L);
        };
    }
}
