package io.staffa.reader;

import io.staffa.testdata.Dice;
import java.util.List;
import java.util.function.Consumer;

/** One of the ways to run a query, all of which must give the same answer. */
record Execution(String file, StaffaReader reader, Plan plan, int threads, long memoryBudget) {
    Execution(String file, StaffaReader reader, Plan plan, int threads) {
        this(file, reader, plan, threads, 1 << 28);
    }

    /** Returns the plans in a random order, so that each may meet a cold cache, on 1 to 4 threads, and some made to spill. */
    static List<Execution> underEveryPlan(Dice dice, StaffaReader reader) {
        return dice.some(List.of(Plan.values()), Plan.values().length).stream()
                .map(plan -> new Execution(
                        "the file", reader, plan, anyThreads(dice), dice.oneOf(1, 1 << 17, 1 << 28, 1 << 28)))
                .toList();
    }

    static int anyThreads(Dice dice) {
        return dice.oneOf(1, 1, 2, 3, 4);
    }

    static void checkEach(List<Execution> executions, Object subject, Consumer<Scan> check) {
        for (Execution execution : executions) {
            TestFiles.checking(execution + ": " + subject, () -> check.accept(execution.scan()));
        }
    }

    Scan scan() {
        return reader.scan().plan(plan).threads(threads).memoryBudget(memoryBudget);
    }

    @Override
    public String toString() {
        return plan + " on " + file + " with " + threads + " threads in " + memoryBudget + " bytes";
    }
}
