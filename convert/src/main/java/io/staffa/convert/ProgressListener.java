package io.staffa.convert;

/** Follows the tasks of an import, which come one after another. */
@FunctionalInterface
public interface ProgressListener {
    /** Follows nothing. */
    ProgressListener NONE = (name, total) -> done -> {};

    /** Is told that a task, such as "Finding types", starts. A negative total of steps is unknown. */
    Task start(String name, long total);

    /** One task under way. */
    @FunctionalInterface
    interface Task extends AutoCloseable {
        /** Is told how many steps are done, on any thread. */
        void update(long done);

        /** Is told that the task ended, whether or not it succeeded. */
        @Override
        default void close() {}
    }
}
