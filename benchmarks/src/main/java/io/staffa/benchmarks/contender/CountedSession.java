package io.staffa.benchmarks.contender;

import io.staffa.benchmarks.workload.Session;
import java.util.function.Supplier;

/** A session, and what it has read since it began to open its file. */
public record CountedSession(Session session, Supplier<Reads> reads) implements AutoCloseable {
    @Override
    public void close() throws Exception {
        session.close();
    }
}
