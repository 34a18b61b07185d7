package io.staffa.service.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

/** Redis Cluster's hash of a key. */
final class Slots {
    static final int COUNT = 16_384;

    /** That of CRC-16/XMODEM. */
    private static final int POLYNOMIAL = 0x1021;

    private Slots() {}

    static int of(String key) {
        return of(key.getBytes(UTF_8));
    }

    /** Hashes only what is in the first braces, if they hold anything. */
    static int of(byte[] key) {
        int open = indexOf('{', key, 0);
        int close = indexOf('}', key, open);
        boolean isTagged = close < key.length && close > open + 1;
        int crc = 0;
        for (int i = isTagged ? open + 1 : 0; i < (isTagged ? close : key.length); i++) {
            crc ^= (key[i] & 0xff) << Byte.SIZE;
            for (int bit = 0; bit < Byte.SIZE; bit++) {
                crc = (crc << 1) ^ ((crc & 0x8000) == 0 ? 0 : POLYNOMIAL);
            }
        }
        return crc & (COUNT - 1);
    }

    private static int indexOf(char wanted, byte[] key, int from) {
        int at = from;
        while (at < key.length && key[at] != wanted) {
            at++;
        }
        return at;
    }
}
