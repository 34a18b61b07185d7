package io.staffa.reader.internal.scan;

import io.staffa.format.internal.file.StaffaFile;
import io.staffa.format.internal.file.Workspace;
import java.util.ArrayDeque;
import java.util.Deque;

/** Lends out workspaces, so that a lookup allocates no buffers. Thread-safe. */
public final class WorkspacePool {
    private static final int MOST_IDLE = 2 * Runtime.getRuntime().availableProcessors();
    private static final long MOST_RETAINED_BYTES = 8 << 20;

    private final StaffaFile file;
    private final Deque<Workspace> idle = new ArrayDeque<>();
    private volatile boolean closed;

    public WorkspacePool(StaffaFile file) {
        this.file = file;
    }

    public StaffaFile file() {
        return file;
    }

    public void checkOpen() {
        if (closed) {
            throw new IllegalStateException("The reader of " + file.source().location() + " is closed");
        }
    }

    public synchronized Workspace take() {
        checkOpen();
        return idle.isEmpty() ? new Workspace(file) : idle.pop();
    }

    public void giveBack(Workspace workspace) {
        boolean small = workspace.release() <= MOST_RETAINED_BYTES;
        synchronized (this) {
            if (small && !closed && idle.size() < MOST_IDLE) {
                idle.push(workspace);
                return;
            }
        }
        workspace.close();
    }

    public synchronized void close() {
        closed = true;
        idle.forEach(Workspace::close);
        idle.clear();
    }
}
