package io.staffa.service.internal.net;

import io.netty.util.concurrent.DefaultThreadFactory;
import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Threads for requests that are not quick, in two tiers, so that long requests cannot hold back short ones. A request takes a
 * patient thread if one is free, and so begins only once. Otherwise it has a short turn on the other tier, and only if that is
 * not enough does it wait for a patient thread.
 */
final class RequestThreads implements AutoCloseable {
    private static final int CORES = Runtime.getRuntime().availableProcessors();

    private final ExecutorService patient;
    private final ExecutorService brief;
    private final int patientThreads;
    private final Duration turn;

    /** The jobs that have a patient thread, or wait for one. */
    private final AtomicInteger patientJobs = new AtomicInteger();

    interface Work {
        /** Returns false if it needs more than its turn, and has changed nothing. With no turn, it runs to its end. */
        boolean attempt(@Nullable Duration turn);
    }

    /** Work that has been handed over. */
    static final class Job {
        private volatile @Nullable Work work;

        private Job(Work work) {
            this.work = work;
        }

        /** Skips the work unless it has begun, and lets go of its memory at once. */
        void abandon() {
            work = null;
        }

        private boolean attempt(@Nullable Duration turn) {
            Work wanted = work;
            return wanted == null || wanted.attempt(turn);
        }
    }

    RequestThreads(String name, int patientThreads, int briefThreads, Duration turn) {
        this.patient = Executors.newFixedThreadPool(patientThreads, new DefaultThreadFactory(name, true));
        this.brief = Executors.newFixedThreadPool(briefThreads, new DefaultThreadFactory(name + "-brief", true));
        this.patientThreads = patientThreads;
        this.turn = turn;
    }

    /** More patient threads than cores would leave a short request too little of its turn. */
    static RequestThreads forLocalTables() {
        int cores = Math.max(2, CORES);
        return new RequestThreads("staffa-query", cores, 2 * cores, Duration.ofMillis(100));
    }

    /** These mostly wait, and even a short request makes several round trips. */
    static RequestThreads forRemoteTables() {
        int threads = Math.max(16, 4 * CORES);
        return new RequestThreads("staffa-remote-query", threads, threads, Duration.ofSeconds(1));
    }

    Job start(Work work) {
        Job job = new Job(work);
        if (patientJobs.getAndUpdate(jobs -> jobs < patientThreads ? jobs + 1 : jobs) < patientThreads) {
            runPatiently(job);
        } else {
            brief.execute(() -> {
                if (!job.attempt(turn) && !patient.isShutdown()) {
                    patientJobs.incrementAndGet();
                    runPatiently(job);
                }
            });
        }
        return job;
    }

    private void runPatiently(Job job) {
        patient.execute(() -> {
            try {
                job.attempt(null);
            } finally {
                patientJobs.decrementAndGet();
            }
        });
    }

    /** An interrupt would close the files that the queries share. */
    @Override
    public void close() {
        brief.shutdown();
        patient.shutdown();
    }
}
