package io.staffa.tools.internal;

import io.staffa.convert.ProgressListener;
import java.time.Duration;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on stderr. It appears only on a terminal, and only once the work has proved long. */
public final class Progress implements ProgressListener.Task {
    /** Set by the launcher when stderr is a terminal, as Java can tell that only of stdin and stdout together. */
    private static final int TERMINAL_COLUMNS = Integer.getInteger("staffa.stderr.columns", 0);

    private static final Duration QUIET_TIME = Duration.ofMillis(300);
    private static final int REDRAW_MILLIS = 200;

    private final String task;
    private final long total;
    private final long startNanos = System.nanoTime();
    private @Nullable ProgressBar bar;

    private Progress(String task, long total) {
        this.task = task;
        this.total = total;
    }

    /** Starts a task of {@code total} steps; a negative total is unknown. */
    public static Progress start(String task, long total) {
        return new Progress(task, total);
    }

    @Override
    public synchronized void update(long done) {
        if (bar != null) {
            bar.stepTo(done);
        } else if (TERMINAL_COLUMNS > 0 && System.nanoTime() - startNanos > QUIET_TIME.toNanos()) {
            bar = new ProgressBarBuilder()
                    .setTaskName(TerminalText.escape(task))
                    .setInitialMax(total < 0 ? -1 : total)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(REDRAW_MILLIS)
                    .setConsumer(new ConsoleProgressBarConsumer(System.err, TERMINAL_COLUMNS - 1))
                    .build()
                    .stepTo(done);
        }
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
