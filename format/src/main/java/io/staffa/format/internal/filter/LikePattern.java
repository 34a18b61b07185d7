package io.staffa.format.internal.filter;

import io.staffa.format.StaffaException;
import io.staffa.format.internal.value.StoredValues;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A LIKE pattern, matched on UTF-8 bytes. */
public final class LikePattern {
    private static final int ANY_TEXT = -1;
    private static final int ANY_CODE_POINT = -2;

    /** Bytes, and the two wildcards. */
    private final int[] steps;

    LikePattern(String pattern) {
        byte[] bytes = StoredValues.utf8(pattern);
        IntStream.Builder parsed = IntStream.builder();
        for (int i = 0; i < bytes.length; i++) {
            if (bytes[i] != '\\') {
                parsed.add(bytes[i] == '%' ? ANY_TEXT : bytes[i] == '_' ? ANY_CODE_POINT : bytes[i] & 0xFF);
            } else if (++i < bytes.length) {
                parsed.add(bytes[i] & 0xFF);
            } else {
                throw new StaffaException(
                        "The LIKE pattern " + StoredValues.show(pattern) + " ends with its escape character");
            }
        }
        steps = parsed.build().toArray();
    }

    /** Returns the narrowest range that holds every match. */
    ValueSet range() {
        byte[] prefix = new byte[prefixLength()];
        for (int i = 0; i < prefix.length; i++) {
            prefix[i] = (byte) steps[i];
        }
        return ValueSet.between(
                Cut.below(prefix), prefix.length == steps.length ? Cut.above(prefix) : Cut.abovePrefix(prefix));
    }

    /** Returns whether everything in {@link #range} matches. */
    boolean isRange() {
        return Arrays.stream(steps).skip(prefixLength()).allMatch(step -> step == ANY_TEXT);
    }

    boolean matches(byte[] text, int start, int length) {
        int end = start + length;
        int step = 0;
        int retryStep = -1;
        int retryAt = 0;
        for (int at = start; at < end; ) {
            int wanted = step < steps.length ? steps[step] : Integer.MAX_VALUE;
            if (wanted == (text[at] & 0xFF)) {
                step++;
                at++;
            } else if (wanted == ANY_CODE_POINT) {
                step++;
                at = nextCodePoint(text, at, end);
            } else if (wanted == ANY_TEXT) {
                retryStep = ++step;
                retryAt = at;
                if (step == steps.length) {
                    return true;
                }
            } else if (retryStep < 0) {
                return false;
            } else {
                // Only the latest % ever needs to take more text.
                step = retryStep;
                retryAt = nextCodePoint(text, retryAt, end);
                while (steps[step] >= 0 && retryAt < end && (text[retryAt] & 0xFF) != steps[step]) {
                    retryAt++;
                }
                at = retryAt;
            }
        }
        while (step < steps.length && steps[step] == ANY_TEXT) {
            step++;
        }
        return step == steps.length;
    }

    private int prefixLength() {
        return (int) Arrays.stream(steps).takeWhile(step -> step >= 0).count();
    }

    private static int nextCodePoint(byte[] text, int at, int end) {
        int next = at + 1;
        while (next < end && (text[next] & 0xC0) == 0x80) {
            next++;
        }
        return next;
    }
}
