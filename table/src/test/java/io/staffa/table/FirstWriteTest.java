package io.staffa.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.staffa.format.StaffaException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A vacuum meets the first write of a table, at each of that write's calls to storage. */
class FirstWriteTest {
    @Test
    void whatAKilledOneLeftIsVacuumed() {
        atEachCall(storage -> {
            IdTable dead = new IdTable(storage.copy());
            if (dead.log().newestVersion() == 0
                    && !dead.log().list(dead.log().dataFolder()).isEmpty()) {
                assertThatThrownBy(dead::vacuum).hasMessageContaining("15 minutes");
                dead.vacuumAnHourLater();
                assertThat(((SteppedStorage) dead.storage()).locations()).allMatch(name -> name.endsWith("/"));
                create(dead);
                assertThat(dead.verifiedIds()).containsExactly(1L, 2L);
            }
        });
    }

    @Test
    void aStalledOneCommitsWholeOrNotAtAll() {
        atEachCall(storage -> {
            try {
                new IdTable(storage).vacuumAnHourLater();
            } catch (StaffaException nothingToRemove) {
                assertThat(nothingToRemove).hasMessageMatching(".*(no commit yet|not a table).*");
            }
        });
    }

    private static void atEachCall(Consumer<SteppedStorage> event) {
        for (int chosen = 0; ; chosen++) {
            SteppedStorage storage = new SteppedStorage();
            AtomicInteger toGo = new AtomicInteger(chosen);
            IdTable writer = new IdTable(storage.through((call, effect) -> {
                if (toGo.getAndDecrement() == 0) {
                    event.accept(storage);
                }
                effect.run();
            }));
            Throwable failure = catchThrowable(() -> create(writer));
            IdTable table = new IdTable(storage);
            if (failure != null) {
                assertThat(failure).isInstanceOf(StaffaException.class);
            }
            if (failure == null || table.log().newestVersion() > 0) {
                assertThat(table.verifiedIds()).as("call %d", chosen).containsExactly(1L, 2L);
            }
            if (toGo.get() >= 0) {
                return;
            }
        }
    }

    private static void create(IdTable table) {
        IdTable.write(table.editor().create(IdTable.SCHEMA, IdTable.SORTED), 1, 2);
    }
}
