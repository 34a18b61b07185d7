package io.staffa.reader.internal;

import io.staffa.format.internal.file.StaffaFile;

/** Carries what a caller's own code threw out through the reader, so that the file is not blamed for it. */
final class CallbackFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final RuntimeException thrown;

    private CallbackFailure(RuntimeException thrown) {
        super(thrown);
        this.thrown = thrown;
    }

    static void call(Runnable callback) {
        try {
            callback.run();
        } catch (RuntimeException e) {
            throw new CallbackFailure(e);
        }
    }

    /** Returns the error to throw for a failure of work that made such calls. */
    static RuntimeException unwrap(RuntimeException failure, StaffaFile file) {
        return failure instanceof CallbackFailure callback
                ? callback.thrown
                : file.source().contradiction(failure);
    }
}
