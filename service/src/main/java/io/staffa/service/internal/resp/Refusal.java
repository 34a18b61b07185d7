package io.staffa.service.internal.resp;

/** An error reply. Its message starts with Redis's code for its kind, such as ERR. */
public final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1L;
    private static final int SHOWN_CHARACTERS = 64;

    public Refusal(String message) {
        super(message, null, false, false);
    }

    public static Refusal syntax(String expected) {
        return new Refusal("ERR syntax error: " + expected);
    }

    /** Returns a client's text, quoted and short enough for a message. */
    public static String quote(String text) {
        return "'" + (text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text) + "'";
    }
}
