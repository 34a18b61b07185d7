package io.staffa.reader.internal.scan;

/** Carries what a caller's own code threw out through the reader, so that no file is blamed for it. */
public final class CallbackFailure extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final RuntimeException thrown;

    private CallbackFailure(RuntimeException thrown) {
        super(thrown);
        this.thrown = thrown;
    }

    public static void call(Runnable callback) {
        try {
            callback.run();
        } catch (RuntimeException e) {
            throw new CallbackFailure(e);
        }
    }

    /** Returns the error to throw for a failure of work that made such calls. */
    public static RuntimeException unwrap(RuntimeException failure) {
        return failure instanceof CallbackFailure callback ? callback.thrown : failure;
    }
}
