package io.staffa.service.internal.commands;

/** A node's place among others, as it tells its clients. Thread-safe. */
public interface Standing {
    Standing ALONE = new Standing() {
        @Override
        public boolean isClustered() {
            return false;
        }

        @Override
        public boolean isPrimary() {
            return true;
        }
    };

    boolean isClustered();

    /** Returns whether clients are told that it is a master, as any node is that is no replica, even one that drains. */
    boolean isPrimary();
}
