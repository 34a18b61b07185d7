package io.staffa.service.internal.commands;

import java.util.function.Consumer;

/**
 * A kind of request.
 *
 * @param name in lower case
 * @param arity its number of words, with the name, or minus the least number
 */
public record Command(String name, int arity, Kind kind, Consumer<Call> handler) {
    public enum Kind {
        /** Reads the table or row that its first argument names. It changes nothing, so it can be begun again. */
        READ,
        /** As READ, for every argument. */
        READ_EACH,
        /** Answers at once, from memory. */
        PLAIN,
        /** Starts or ends a transaction, and so is never queued in one. */
        TRANSACTION,
        /** Is taken before a password is, and never in a transaction. */
        GREETING,
        /** Changes what the client listens to, and is never taken in a transaction. */
        SUBSCRIPTION
    }

    boolean reads() {
        return kind == Kind.READ || kind == Kind.READ_EACH;
    }

    boolean takes(int words) {
        return arity < 0 ? words >= -arity : words == arity;
    }
}
