package io.staffa.format.storage;

import java.util.UUID;

/**
 * Finds out whether an object store honours If-None-Match, on which {@link Storage.IfExists#CLAIM} rests there. One that
 * ignores it would lose commits. A storage implements the requests.
 *
 * @param <E> how a request fails
 */
public interface ClaimProbe<E extends Exception> {
    /** Why a store that fails the probe is refused. */
    String REFUSAL = "the store does not honour If-None-Match, so it cannot commit a table atomically."
            + " Write a folder of files there instead";

    /** A store's answer to a PUT with If-None-Match. */
    enum Reply {
        STORED,
        PRECONDITION_FAILED,
        NOT_IMPLEMENTED
    }

    /** Returns a name for the probe's object, which vacuums know as unpublished. The caller removes the object. */
    static String newName() {
        return ".staffa-" + UUID.randomUUID() + ".tmp";
    }

    /**
     * Puts the probe's empty object, with If-None-Match.
     *
     * @param number how many PUTs came before
     */
    Reply put(int number) throws E;

    /** Returns whether the store refuses to write the object twice. */
    default boolean isHonoured() throws E {
        // The second should be refused, but a vacuum may remove the object between two.
        int mostPuts = 4;
        Reply reply = Reply.STORED;
        for (int number = 0; number < mostPuts && reply == Reply.STORED; number++) {
            reply = put(number);
        }
        return reply == Reply.PRECONDITION_FAILED;
    }
}
