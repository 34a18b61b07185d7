package io.staffa.format.internal.filter;

import io.staffa.format.StaffaException;
import io.staffa.format.internal.bytes.Needle;
import io.staffa.format.internal.value.StoredValues;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A LIKE pattern, matched on UTF-8 bytes. */
public final class LikePattern {
    private static final int ANY_TEXT = -1;
    private static final int ANY_CODE_POINT = -2;

    /** Bytes, and the two wildcards. */
    private final int[] steps;

    /** The longest run of bytes, which every match holds. */
    private final @Nullable Needle needle;

    /** Whether every text that holds the needle matches. */
    private final boolean isNeedle;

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
        int start = 0;
        int length = 0;
        for (int at = 0, run = 0; at < steps.length; at++) {
            run = steps[at] >= 0 ? run + 1 : 0;
            start = run > length ? at + 1 - run : start;
            length = Math.max(length, run);
        }
        needle = length == 0 ? null : new Needle(bytesOf(start, length));
        isNeedle = start == 1 && steps.length == length + 2 && steps[0] == ANY_TEXT && steps[length + 1] == ANY_TEXT;
    }

    /** Returns some bytes that every match holds, or null. */
    public @Nullable Needle needle() {
        return needle;
    }

    private byte[] bytesOf(int start, int length) {
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = (byte) steps[start + i];
        }
        return bytes;
    }

    /** Returns the narrowest range that holds every match. */
    ValueSet range() {
        byte[] prefix = bytesOf(0, prefixLength());
        return ValueSet.between(
                Cut.below(prefix), prefix.length == steps.length ? Cut.above(prefix) : Cut.abovePrefix(prefix));
    }

    /** Returns whether everything in {@link #range} matches. */
    boolean isRange() {
        return Arrays.stream(steps).skip(prefixLength()).allMatch(step -> step == ANY_TEXT);
    }

    boolean matches(byte[] text, int start, int length) {
        int end = start + length;
        return (needle == null || needle.indexIn(text, start, end) >= 0) && (isNeedle || walk(text, start, end));
    }

    private boolean walk(byte[] text, int start, int end) {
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
