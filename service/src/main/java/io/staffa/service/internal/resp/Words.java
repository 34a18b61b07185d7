package io.staffa.service.internal.resp;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A request's arguments, taken from the first to the last. */
public final class Words {
    private static final int MOST_NUMBER_BYTES = 64;

    private final List<byte[]> all;
    private int next = 1;

    /** Takes a request, whose first word is its command. */
    public Words(List<byte[]> all) {
        this.all = all;
    }

    public int left() {
        return all.size() - next;
    }

    public boolean hasNext() {
        return left() > 0;
    }

    public byte[] bytes() {
        if (!hasNext()) {
            throw Refusal.syntax("expected another word after " + quoted(next - 1));
        }
        return all.get(next++);
    }

    public String text() {
        return new String(bytes(), UTF_8);
    }

    /** Takes a word in upper case. */
    public String keyword() {
        return text().toUpperCase(Locale.ROOT);
    }

    public List<String> texts(long count) {
        if (count < 0 || count > left()) {
            throw Refusal.syntax("expected " + count + " more after " + quoted(next - 1) + ", and found " + left());
        }
        return Stream.generate(this::text).limit(count).toList();
    }

    public long integer() {
        try {
            return Long.parseLong(number());
        } catch (NumberFormatException e) {
            throw new Refusal("ERR value is not an integer or out of range");
        }
    }

    public double floating() {
        String text = number();
        try {
            // Java also takes NaN, and a letter for the type at the end.
            if (!text.isEmpty() && text.charAt(text.length() - 1) <= '9') {
                return Double.parseDouble(text);
            }
        } catch (NumberFormatException e) {
            throw notAFloat();
        }
        if (text.matches("(?i)\\+?inf(inity)?")) {
            return Double.POSITIVE_INFINITY;
        }
        throw notAFloat();
    }

    private static Refusal notAFloat() {
        return new Refusal("ERR value is not a valid float");
    }

    public void requireEnd() {
        if (hasNext()) {
            throw Refusal.syntax("expected the request to end before " + quoted(next));
        }
    }

    /** Returns the word that was taken last, for a message. */
    public String quotedLast() {
        return quoted(next - 1);
    }

    private String quoted(int place) {
        return Refusal.quote(new String(all.get(place), UTF_8));
    }

    private String number() {
        byte[] word = bytes();
        return word.length > MOST_NUMBER_BYTES ? "" : new String(word, UTF_8);
    }
}
