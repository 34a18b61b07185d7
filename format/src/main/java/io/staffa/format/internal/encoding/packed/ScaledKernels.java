package io.staffa.format.internal.encoding.packed;

import static io.staffa.format.internal.bytes.Bytes.longAt;

import javax.annotation.processing.Generated;

/**
 * Unpacks 32 fields an iteration, with one method per width so that every shift is a constant. Do not
 * edit.
 */
@Generated("io.staffa.format.internal.encoding.packed.KernelGenerator")
final class ScaledKernels {
    private ScaledKernels() {}

    /**
     * Unpacks as many whole groups as there are, if the width has a kernel, and returns how many
     * fields.
     */
    static int unpack(int width, byte[] in, int start, int count, long base, long scale, long[] out) {
        int whole = count & -32;
        switch (width) {
            case 1 -> unpack1(in, start, whole, base, scale, out);
            case 2 -> unpack2(in, start, whole, base, scale, out);
            case 3 -> unpack3(in, start, whole, base, scale, out);
            case 4 -> unpack4(in, start, whole, base, scale, out);
            case 5 -> unpack5(in, start, whole, base, scale, out);
            case 6 -> unpack6(in, start, whole, base, scale, out);
            case 7 -> unpack7(in, start, whole, base, scale, out);
            case 8 -> unpack8(in, start, whole, base, scale, out);
            case 9 -> unpack9(in, start, whole, base, scale, out);
            case 10 -> unpack10(in, start, whole, base, scale, out);
            case 11 -> unpack11(in, start, whole, base, scale, out);
            case 12 -> unpack12(in, start, whole, base, scale, out);
            case 13 -> unpack13(in, start, whole, base, scale, out);
            case 14 -> unpack14(in, start, whole, base, scale, out);
            case 15 -> unpack15(in, start, whole, base, scale, out);
            case 16 -> unpack16(in, start, whole, base, scale, out);
            default -> whole = 0;
        }
        return whole;
    }

    private static void unpack1(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 4;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 1L) * scale;
            out[i + 1] = base + ((word >>> 1) & 1L) * scale;
            out[i + 2] = base + ((word >>> 2) & 1L) * scale;
            out[i + 3] = base + ((word >>> 3) & 1L) * scale;
            out[i + 4] = base + ((word >>> 4) & 1L) * scale;
            out[i + 5] = base + ((word >>> 5) & 1L) * scale;
            out[i + 6] = base + ((word >>> 6) & 1L) * scale;
            out[i + 7] = base + ((word >>> 7) & 1L) * scale;
            out[i + 8] = base + ((word >>> 8) & 1L) * scale;
            out[i + 9] = base + ((word >>> 9) & 1L) * scale;
            out[i + 10] = base + ((word >>> 10) & 1L) * scale;
            out[i + 11] = base + ((word >>> 11) & 1L) * scale;
            out[i + 12] = base + ((word >>> 12) & 1L) * scale;
            out[i + 13] = base + ((word >>> 13) & 1L) * scale;
            out[i + 14] = base + ((word >>> 14) & 1L) * scale;
            out[i + 15] = base + ((word >>> 15) & 1L) * scale;
            out[i + 16] = base + ((word >>> 16) & 1L) * scale;
            out[i + 17] = base + ((word >>> 17) & 1L) * scale;
            out[i + 18] = base + ((word >>> 18) & 1L) * scale;
            out[i + 19] = base + ((word >>> 19) & 1L) * scale;
            out[i + 20] = base + ((word >>> 20) & 1L) * scale;
            out[i + 21] = base + ((word >>> 21) & 1L) * scale;
            out[i + 22] = base + ((word >>> 22) & 1L) * scale;
            out[i + 23] = base + ((word >>> 23) & 1L) * scale;
            out[i + 24] = base + ((word >>> 24) & 1L) * scale;
            out[i + 25] = base + ((word >>> 25) & 1L) * scale;
            out[i + 26] = base + ((word >>> 26) & 1L) * scale;
            out[i + 27] = base + ((word >>> 27) & 1L) * scale;
            out[i + 28] = base + ((word >>> 28) & 1L) * scale;
            out[i + 29] = base + ((word >>> 29) & 1L) * scale;
            out[i + 30] = base + ((word >>> 30) & 1L) * scale;
            out[i + 31] = base + ((word >>> 31) & 1L) * scale;
        }
    }

    private static void unpack2(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 8;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 3L) * scale;
            out[i + 1] = base + ((word >>> 2) & 3L) * scale;
            out[i + 2] = base + ((word >>> 4) & 3L) * scale;
            out[i + 3] = base + ((word >>> 6) & 3L) * scale;
            out[i + 4] = base + ((word >>> 8) & 3L) * scale;
            out[i + 5] = base + ((word >>> 10) & 3L) * scale;
            out[i + 6] = base + ((word >>> 12) & 3L) * scale;
            out[i + 7] = base + ((word >>> 14) & 3L) * scale;
            out[i + 8] = base + ((word >>> 16) & 3L) * scale;
            out[i + 9] = base + ((word >>> 18) & 3L) * scale;
            out[i + 10] = base + ((word >>> 20) & 3L) * scale;
            out[i + 11] = base + ((word >>> 22) & 3L) * scale;
            out[i + 12] = base + ((word >>> 24) & 3L) * scale;
            out[i + 13] = base + ((word >>> 26) & 3L) * scale;
            out[i + 14] = base + ((word >>> 28) & 3L) * scale;
            out[i + 15] = base + ((word >>> 30) & 3L) * scale;
            out[i + 16] = base + ((word >>> 32) & 3L) * scale;
            out[i + 17] = base + ((word >>> 34) & 3L) * scale;
            out[i + 18] = base + ((word >>> 36) & 3L) * scale;
            out[i + 19] = base + ((word >>> 38) & 3L) * scale;
            out[i + 20] = base + ((word >>> 40) & 3L) * scale;
            out[i + 21] = base + ((word >>> 42) & 3L) * scale;
            out[i + 22] = base + ((word >>> 44) & 3L) * scale;
            out[i + 23] = base + ((word >>> 46) & 3L) * scale;
            out[i + 24] = base + ((word >>> 48) & 3L) * scale;
            out[i + 25] = base + ((word >>> 50) & 3L) * scale;
            out[i + 26] = base + ((word >>> 52) & 3L) * scale;
            out[i + 27] = base + ((word >>> 54) & 3L) * scale;
            out[i + 28] = base + ((word >>> 56) & 3L) * scale;
            out[i + 29] = base + ((word >>> 58) & 3L) * scale;
            out[i + 30] = base + ((word >>> 60) & 3L) * scale;
            out[i + 31] = base + ((word >>> 62) & 3L) * scale;
        }
    }

    private static void unpack3(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 12;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 7L) * scale;
            out[i + 1] = base + ((word >>> 3) & 7L) * scale;
            out[i + 2] = base + ((word >>> 6) & 7L) * scale;
            out[i + 3] = base + ((word >>> 9) & 7L) * scale;
            out[i + 4] = base + ((word >>> 12) & 7L) * scale;
            out[i + 5] = base + ((word >>> 15) & 7L) * scale;
            out[i + 6] = base + ((word >>> 18) & 7L) * scale;
            out[i + 7] = base + ((word >>> 21) & 7L) * scale;
            out[i + 8] = base + ((word >>> 24) & 7L) * scale;
            out[i + 9] = base + ((word >>> 27) & 7L) * scale;
            out[i + 10] = base + ((word >>> 30) & 7L) * scale;
            out[i + 11] = base + ((word >>> 33) & 7L) * scale;
            out[i + 12] = base + ((word >>> 36) & 7L) * scale;
            out[i + 13] = base + ((word >>> 39) & 7L) * scale;
            out[i + 14] = base + ((word >>> 42) & 7L) * scale;
            out[i + 15] = base + ((word >>> 45) & 7L) * scale;
            out[i + 16] = base + ((word >>> 48) & 7L) * scale;
            out[i + 17] = base + ((word >>> 51) & 7L) * scale;
            out[i + 18] = base + ((word >>> 54) & 7L) * scale;
            out[i + 19] = base + ((word >>> 57) & 7L) * scale;
            out[i + 20] = base + ((word >>> 60) & 7L) * scale;
            word = longAt(in, at + 7);
            out[i + 21] = base + ((word >>> 7) & 7L) * scale;
            out[i + 22] = base + ((word >>> 10) & 7L) * scale;
            out[i + 23] = base + ((word >>> 13) & 7L) * scale;
            out[i + 24] = base + ((word >>> 16) & 7L) * scale;
            out[i + 25] = base + ((word >>> 19) & 7L) * scale;
            out[i + 26] = base + ((word >>> 22) & 7L) * scale;
            out[i + 27] = base + ((word >>> 25) & 7L) * scale;
            out[i + 28] = base + ((word >>> 28) & 7L) * scale;
            out[i + 29] = base + ((word >>> 31) & 7L) * scale;
            out[i + 30] = base + ((word >>> 34) & 7L) * scale;
            out[i + 31] = base + ((word >>> 37) & 7L) * scale;
        }
    }

    private static void unpack4(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 16;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 15L) * scale;
            out[i + 1] = base + ((word >>> 4) & 15L) * scale;
            out[i + 2] = base + ((word >>> 8) & 15L) * scale;
            out[i + 3] = base + ((word >>> 12) & 15L) * scale;
            out[i + 4] = base + ((word >>> 16) & 15L) * scale;
            out[i + 5] = base + ((word >>> 20) & 15L) * scale;
            out[i + 6] = base + ((word >>> 24) & 15L) * scale;
            out[i + 7] = base + ((word >>> 28) & 15L) * scale;
            out[i + 8] = base + ((word >>> 32) & 15L) * scale;
            out[i + 9] = base + ((word >>> 36) & 15L) * scale;
            out[i + 10] = base + ((word >>> 40) & 15L) * scale;
            out[i + 11] = base + ((word >>> 44) & 15L) * scale;
            out[i + 12] = base + ((word >>> 48) & 15L) * scale;
            out[i + 13] = base + ((word >>> 52) & 15L) * scale;
            out[i + 14] = base + ((word >>> 56) & 15L) * scale;
            out[i + 15] = base + ((word >>> 60) & 15L) * scale;
            word = longAt(in, at + 8);
            out[i + 16] = base + ((word >>> 0) & 15L) * scale;
            out[i + 17] = base + ((word >>> 4) & 15L) * scale;
            out[i + 18] = base + ((word >>> 8) & 15L) * scale;
            out[i + 19] = base + ((word >>> 12) & 15L) * scale;
            out[i + 20] = base + ((word >>> 16) & 15L) * scale;
            out[i + 21] = base + ((word >>> 20) & 15L) * scale;
            out[i + 22] = base + ((word >>> 24) & 15L) * scale;
            out[i + 23] = base + ((word >>> 28) & 15L) * scale;
            out[i + 24] = base + ((word >>> 32) & 15L) * scale;
            out[i + 25] = base + ((word >>> 36) & 15L) * scale;
            out[i + 26] = base + ((word >>> 40) & 15L) * scale;
            out[i + 27] = base + ((word >>> 44) & 15L) * scale;
            out[i + 28] = base + ((word >>> 48) & 15L) * scale;
            out[i + 29] = base + ((word >>> 52) & 15L) * scale;
            out[i + 30] = base + ((word >>> 56) & 15L) * scale;
            out[i + 31] = base + ((word >>> 60) & 15L) * scale;
        }
    }

    private static void unpack5(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 20;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 31L) * scale;
            out[i + 1] = base + ((word >>> 5) & 31L) * scale;
            out[i + 2] = base + ((word >>> 10) & 31L) * scale;
            out[i + 3] = base + ((word >>> 15) & 31L) * scale;
            out[i + 4] = base + ((word >>> 20) & 31L) * scale;
            out[i + 5] = base + ((word >>> 25) & 31L) * scale;
            out[i + 6] = base + ((word >>> 30) & 31L) * scale;
            out[i + 7] = base + ((word >>> 35) & 31L) * scale;
            out[i + 8] = base + ((word >>> 40) & 31L) * scale;
            out[i + 9] = base + ((word >>> 45) & 31L) * scale;
            out[i + 10] = base + ((word >>> 50) & 31L) * scale;
            out[i + 11] = base + ((word >>> 55) & 31L) * scale;
            word = longAt(in, at + 7);
            out[i + 12] = base + ((word >>> 4) & 31L) * scale;
            out[i + 13] = base + ((word >>> 9) & 31L) * scale;
            out[i + 14] = base + ((word >>> 14) & 31L) * scale;
            out[i + 15] = base + ((word >>> 19) & 31L) * scale;
            out[i + 16] = base + ((word >>> 24) & 31L) * scale;
            out[i + 17] = base + ((word >>> 29) & 31L) * scale;
            out[i + 18] = base + ((word >>> 34) & 31L) * scale;
            out[i + 19] = base + ((word >>> 39) & 31L) * scale;
            out[i + 20] = base + ((word >>> 44) & 31L) * scale;
            out[i + 21] = base + ((word >>> 49) & 31L) * scale;
            out[i + 22] = base + ((word >>> 54) & 31L) * scale;
            out[i + 23] = base + ((word >>> 59) & 31L) * scale;
            word = longAt(in, at + 15);
            out[i + 24] = base + ((word >>> 0) & 31L) * scale;
            out[i + 25] = base + ((word >>> 5) & 31L) * scale;
            out[i + 26] = base + ((word >>> 10) & 31L) * scale;
            out[i + 27] = base + ((word >>> 15) & 31L) * scale;
            out[i + 28] = base + ((word >>> 20) & 31L) * scale;
            out[i + 29] = base + ((word >>> 25) & 31L) * scale;
            out[i + 30] = base + ((word >>> 30) & 31L) * scale;
            out[i + 31] = base + ((word >>> 35) & 31L) * scale;
        }
    }

    private static void unpack6(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 24;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 63L) * scale;
            out[i + 1] = base + ((word >>> 6) & 63L) * scale;
            out[i + 2] = base + ((word >>> 12) & 63L) * scale;
            out[i + 3] = base + ((word >>> 18) & 63L) * scale;
            out[i + 4] = base + ((word >>> 24) & 63L) * scale;
            out[i + 5] = base + ((word >>> 30) & 63L) * scale;
            out[i + 6] = base + ((word >>> 36) & 63L) * scale;
            out[i + 7] = base + ((word >>> 42) & 63L) * scale;
            out[i + 8] = base + ((word >>> 48) & 63L) * scale;
            out[i + 9] = base + ((word >>> 54) & 63L) * scale;
            word = longAt(in, at + 7);
            out[i + 10] = base + ((word >>> 4) & 63L) * scale;
            out[i + 11] = base + ((word >>> 10) & 63L) * scale;
            out[i + 12] = base + ((word >>> 16) & 63L) * scale;
            out[i + 13] = base + ((word >>> 22) & 63L) * scale;
            out[i + 14] = base + ((word >>> 28) & 63L) * scale;
            out[i + 15] = base + ((word >>> 34) & 63L) * scale;
            out[i + 16] = base + ((word >>> 40) & 63L) * scale;
            out[i + 17] = base + ((word >>> 46) & 63L) * scale;
            out[i + 18] = base + ((word >>> 52) & 63L) * scale;
            out[i + 19] = base + ((word >>> 58) & 63L) * scale;
            word = longAt(in, at + 15);
            out[i + 20] = base + ((word >>> 0) & 63L) * scale;
            out[i + 21] = base + ((word >>> 6) & 63L) * scale;
            out[i + 22] = base + ((word >>> 12) & 63L) * scale;
            out[i + 23] = base + ((word >>> 18) & 63L) * scale;
            out[i + 24] = base + ((word >>> 24) & 63L) * scale;
            out[i + 25] = base + ((word >>> 30) & 63L) * scale;
            out[i + 26] = base + ((word >>> 36) & 63L) * scale;
            out[i + 27] = base + ((word >>> 42) & 63L) * scale;
            out[i + 28] = base + ((word >>> 48) & 63L) * scale;
            out[i + 29] = base + ((word >>> 54) & 63L) * scale;
            word = longAt(in, at + 22);
            out[i + 30] = base + ((word >>> 4) & 63L) * scale;
            out[i + 31] = base + ((word >>> 10) & 63L) * scale;
        }
    }

    private static void unpack7(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 28;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 127L) * scale;
            out[i + 1] = base + ((word >>> 7) & 127L) * scale;
            out[i + 2] = base + ((word >>> 14) & 127L) * scale;
            out[i + 3] = base + ((word >>> 21) & 127L) * scale;
            out[i + 4] = base + ((word >>> 28) & 127L) * scale;
            out[i + 5] = base + ((word >>> 35) & 127L) * scale;
            out[i + 6] = base + ((word >>> 42) & 127L) * scale;
            out[i + 7] = base + ((word >>> 49) & 127L) * scale;
            out[i + 8] = base + ((word >>> 56) & 127L) * scale;
            word = longAt(in, at + 7);
            out[i + 9] = base + ((word >>> 7) & 127L) * scale;
            out[i + 10] = base + ((word >>> 14) & 127L) * scale;
            out[i + 11] = base + ((word >>> 21) & 127L) * scale;
            out[i + 12] = base + ((word >>> 28) & 127L) * scale;
            out[i + 13] = base + ((word >>> 35) & 127L) * scale;
            out[i + 14] = base + ((word >>> 42) & 127L) * scale;
            out[i + 15] = base + ((word >>> 49) & 127L) * scale;
            out[i + 16] = base + ((word >>> 56) & 127L) * scale;
            word = longAt(in, at + 14);
            out[i + 17] = base + ((word >>> 7) & 127L) * scale;
            out[i + 18] = base + ((word >>> 14) & 127L) * scale;
            out[i + 19] = base + ((word >>> 21) & 127L) * scale;
            out[i + 20] = base + ((word >>> 28) & 127L) * scale;
            out[i + 21] = base + ((word >>> 35) & 127L) * scale;
            out[i + 22] = base + ((word >>> 42) & 127L) * scale;
            out[i + 23] = base + ((word >>> 49) & 127L) * scale;
            out[i + 24] = base + ((word >>> 56) & 127L) * scale;
            word = longAt(in, at + 21);
            out[i + 25] = base + ((word >>> 7) & 127L) * scale;
            out[i + 26] = base + ((word >>> 14) & 127L) * scale;
            out[i + 27] = base + ((word >>> 21) & 127L) * scale;
            out[i + 28] = base + ((word >>> 28) & 127L) * scale;
            out[i + 29] = base + ((word >>> 35) & 127L) * scale;
            out[i + 30] = base + ((word >>> 42) & 127L) * scale;
            out[i + 31] = base + ((word >>> 49) & 127L) * scale;
        }
    }

    private static void unpack8(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 32;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 255L) * scale;
            out[i + 1] = base + ((word >>> 8) & 255L) * scale;
            out[i + 2] = base + ((word >>> 16) & 255L) * scale;
            out[i + 3] = base + ((word >>> 24) & 255L) * scale;
            out[i + 4] = base + ((word >>> 32) & 255L) * scale;
            out[i + 5] = base + ((word >>> 40) & 255L) * scale;
            out[i + 6] = base + ((word >>> 48) & 255L) * scale;
            out[i + 7] = base + ((word >>> 56) & 255L) * scale;
            word = longAt(in, at + 8);
            out[i + 8] = base + ((word >>> 0) & 255L) * scale;
            out[i + 9] = base + ((word >>> 8) & 255L) * scale;
            out[i + 10] = base + ((word >>> 16) & 255L) * scale;
            out[i + 11] = base + ((word >>> 24) & 255L) * scale;
            out[i + 12] = base + ((word >>> 32) & 255L) * scale;
            out[i + 13] = base + ((word >>> 40) & 255L) * scale;
            out[i + 14] = base + ((word >>> 48) & 255L) * scale;
            out[i + 15] = base + ((word >>> 56) & 255L) * scale;
            word = longAt(in, at + 16);
            out[i + 16] = base + ((word >>> 0) & 255L) * scale;
            out[i + 17] = base + ((word >>> 8) & 255L) * scale;
            out[i + 18] = base + ((word >>> 16) & 255L) * scale;
            out[i + 19] = base + ((word >>> 24) & 255L) * scale;
            out[i + 20] = base + ((word >>> 32) & 255L) * scale;
            out[i + 21] = base + ((word >>> 40) & 255L) * scale;
            out[i + 22] = base + ((word >>> 48) & 255L) * scale;
            out[i + 23] = base + ((word >>> 56) & 255L) * scale;
            word = longAt(in, at + 24);
            out[i + 24] = base + ((word >>> 0) & 255L) * scale;
            out[i + 25] = base + ((word >>> 8) & 255L) * scale;
            out[i + 26] = base + ((word >>> 16) & 255L) * scale;
            out[i + 27] = base + ((word >>> 24) & 255L) * scale;
            out[i + 28] = base + ((word >>> 32) & 255L) * scale;
            out[i + 29] = base + ((word >>> 40) & 255L) * scale;
            out[i + 30] = base + ((word >>> 48) & 255L) * scale;
            out[i + 31] = base + ((word >>> 56) & 255L) * scale;
        }
    }

    private static void unpack9(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 36;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 511L) * scale;
            out[i + 1] = base + ((word >>> 9) & 511L) * scale;
            out[i + 2] = base + ((word >>> 18) & 511L) * scale;
            out[i + 3] = base + ((word >>> 27) & 511L) * scale;
            out[i + 4] = base + ((word >>> 36) & 511L) * scale;
            out[i + 5] = base + ((word >>> 45) & 511L) * scale;
            out[i + 6] = base + ((word >>> 54) & 511L) * scale;
            word = longAt(in, at + 7);
            out[i + 7] = base + ((word >>> 7) & 511L) * scale;
            out[i + 8] = base + ((word >>> 16) & 511L) * scale;
            out[i + 9] = base + ((word >>> 25) & 511L) * scale;
            out[i + 10] = base + ((word >>> 34) & 511L) * scale;
            out[i + 11] = base + ((word >>> 43) & 511L) * scale;
            out[i + 12] = base + ((word >>> 52) & 511L) * scale;
            word = longAt(in, at + 14);
            out[i + 13] = base + ((word >>> 5) & 511L) * scale;
            out[i + 14] = base + ((word >>> 14) & 511L) * scale;
            out[i + 15] = base + ((word >>> 23) & 511L) * scale;
            out[i + 16] = base + ((word >>> 32) & 511L) * scale;
            out[i + 17] = base + ((word >>> 41) & 511L) * scale;
            out[i + 18] = base + ((word >>> 50) & 511L) * scale;
            word = longAt(in, at + 21);
            out[i + 19] = base + ((word >>> 3) & 511L) * scale;
            out[i + 20] = base + ((word >>> 12) & 511L) * scale;
            out[i + 21] = base + ((word >>> 21) & 511L) * scale;
            out[i + 22] = base + ((word >>> 30) & 511L) * scale;
            out[i + 23] = base + ((word >>> 39) & 511L) * scale;
            out[i + 24] = base + ((word >>> 48) & 511L) * scale;
            word = longAt(in, at + 28);
            out[i + 25] = base + ((word >>> 1) & 511L) * scale;
            out[i + 26] = base + ((word >>> 10) & 511L) * scale;
            out[i + 27] = base + ((word >>> 19) & 511L) * scale;
            out[i + 28] = base + ((word >>> 28) & 511L) * scale;
            out[i + 29] = base + ((word >>> 37) & 511L) * scale;
            out[i + 30] = base + ((word >>> 46) & 511L) * scale;
            out[i + 31] = base + ((word >>> 55) & 511L) * scale;
        }
    }

    private static void unpack10(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 40;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 1023L) * scale;
            out[i + 1] = base + ((word >>> 10) & 1023L) * scale;
            out[i + 2] = base + ((word >>> 20) & 1023L) * scale;
            out[i + 3] = base + ((word >>> 30) & 1023L) * scale;
            out[i + 4] = base + ((word >>> 40) & 1023L) * scale;
            out[i + 5] = base + ((word >>> 50) & 1023L) * scale;
            word = longAt(in, at + 7);
            out[i + 6] = base + ((word >>> 4) & 1023L) * scale;
            out[i + 7] = base + ((word >>> 14) & 1023L) * scale;
            out[i + 8] = base + ((word >>> 24) & 1023L) * scale;
            out[i + 9] = base + ((word >>> 34) & 1023L) * scale;
            out[i + 10] = base + ((word >>> 44) & 1023L) * scale;
            out[i + 11] = base + ((word >>> 54) & 1023L) * scale;
            word = longAt(in, at + 15);
            out[i + 12] = base + ((word >>> 0) & 1023L) * scale;
            out[i + 13] = base + ((word >>> 10) & 1023L) * scale;
            out[i + 14] = base + ((word >>> 20) & 1023L) * scale;
            out[i + 15] = base + ((word >>> 30) & 1023L) * scale;
            out[i + 16] = base + ((word >>> 40) & 1023L) * scale;
            out[i + 17] = base + ((word >>> 50) & 1023L) * scale;
            word = longAt(in, at + 22);
            out[i + 18] = base + ((word >>> 4) & 1023L) * scale;
            out[i + 19] = base + ((word >>> 14) & 1023L) * scale;
            out[i + 20] = base + ((word >>> 24) & 1023L) * scale;
            out[i + 21] = base + ((word >>> 34) & 1023L) * scale;
            out[i + 22] = base + ((word >>> 44) & 1023L) * scale;
            out[i + 23] = base + ((word >>> 54) & 1023L) * scale;
            word = longAt(in, at + 30);
            out[i + 24] = base + ((word >>> 0) & 1023L) * scale;
            out[i + 25] = base + ((word >>> 10) & 1023L) * scale;
            out[i + 26] = base + ((word >>> 20) & 1023L) * scale;
            out[i + 27] = base + ((word >>> 30) & 1023L) * scale;
            out[i + 28] = base + ((word >>> 40) & 1023L) * scale;
            out[i + 29] = base + ((word >>> 50) & 1023L) * scale;
            word = longAt(in, at + 37);
            out[i + 30] = base + ((word >>> 4) & 1023L) * scale;
            out[i + 31] = base + ((word >>> 14) & 1023L) * scale;
        }
    }

    private static void unpack11(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 44;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 2047L) * scale;
            out[i + 1] = base + ((word >>> 11) & 2047L) * scale;
            out[i + 2] = base + ((word >>> 22) & 2047L) * scale;
            out[i + 3] = base + ((word >>> 33) & 2047L) * scale;
            out[i + 4] = base + ((word >>> 44) & 2047L) * scale;
            word = longAt(in, at + 6);
            out[i + 5] = base + ((word >>> 7) & 2047L) * scale;
            out[i + 6] = base + ((word >>> 18) & 2047L) * scale;
            out[i + 7] = base + ((word >>> 29) & 2047L) * scale;
            out[i + 8] = base + ((word >>> 40) & 2047L) * scale;
            out[i + 9] = base + ((word >>> 51) & 2047L) * scale;
            word = longAt(in, at + 13);
            out[i + 10] = base + ((word >>> 6) & 2047L) * scale;
            out[i + 11] = base + ((word >>> 17) & 2047L) * scale;
            out[i + 12] = base + ((word >>> 28) & 2047L) * scale;
            out[i + 13] = base + ((word >>> 39) & 2047L) * scale;
            out[i + 14] = base + ((word >>> 50) & 2047L) * scale;
            word = longAt(in, at + 20);
            out[i + 15] = base + ((word >>> 5) & 2047L) * scale;
            out[i + 16] = base + ((word >>> 16) & 2047L) * scale;
            out[i + 17] = base + ((word >>> 27) & 2047L) * scale;
            out[i + 18] = base + ((word >>> 38) & 2047L) * scale;
            out[i + 19] = base + ((word >>> 49) & 2047L) * scale;
            word = longAt(in, at + 27);
            out[i + 20] = base + ((word >>> 4) & 2047L) * scale;
            out[i + 21] = base + ((word >>> 15) & 2047L) * scale;
            out[i + 22] = base + ((word >>> 26) & 2047L) * scale;
            out[i + 23] = base + ((word >>> 37) & 2047L) * scale;
            out[i + 24] = base + ((word >>> 48) & 2047L) * scale;
            word = longAt(in, at + 34);
            out[i + 25] = base + ((word >>> 3) & 2047L) * scale;
            out[i + 26] = base + ((word >>> 14) & 2047L) * scale;
            out[i + 27] = base + ((word >>> 25) & 2047L) * scale;
            out[i + 28] = base + ((word >>> 36) & 2047L) * scale;
            out[i + 29] = base + ((word >>> 47) & 2047L) * scale;
            word = longAt(in, at + 41);
            out[i + 30] = base + ((word >>> 2) & 2047L) * scale;
            out[i + 31] = base + ((word >>> 13) & 2047L) * scale;
        }
    }

    private static void unpack12(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 48;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 4095L) * scale;
            out[i + 1] = base + ((word >>> 12) & 4095L) * scale;
            out[i + 2] = base + ((word >>> 24) & 4095L) * scale;
            out[i + 3] = base + ((word >>> 36) & 4095L) * scale;
            out[i + 4] = base + ((word >>> 48) & 4095L) * scale;
            word = longAt(in, at + 7);
            out[i + 5] = base + ((word >>> 4) & 4095L) * scale;
            out[i + 6] = base + ((word >>> 16) & 4095L) * scale;
            out[i + 7] = base + ((word >>> 28) & 4095L) * scale;
            out[i + 8] = base + ((word >>> 40) & 4095L) * scale;
            out[i + 9] = base + ((word >>> 52) & 4095L) * scale;
            word = longAt(in, at + 15);
            out[i + 10] = base + ((word >>> 0) & 4095L) * scale;
            out[i + 11] = base + ((word >>> 12) & 4095L) * scale;
            out[i + 12] = base + ((word >>> 24) & 4095L) * scale;
            out[i + 13] = base + ((word >>> 36) & 4095L) * scale;
            out[i + 14] = base + ((word >>> 48) & 4095L) * scale;
            word = longAt(in, at + 22);
            out[i + 15] = base + ((word >>> 4) & 4095L) * scale;
            out[i + 16] = base + ((word >>> 16) & 4095L) * scale;
            out[i + 17] = base + ((word >>> 28) & 4095L) * scale;
            out[i + 18] = base + ((word >>> 40) & 4095L) * scale;
            out[i + 19] = base + ((word >>> 52) & 4095L) * scale;
            word = longAt(in, at + 30);
            out[i + 20] = base + ((word >>> 0) & 4095L) * scale;
            out[i + 21] = base + ((word >>> 12) & 4095L) * scale;
            out[i + 22] = base + ((word >>> 24) & 4095L) * scale;
            out[i + 23] = base + ((word >>> 36) & 4095L) * scale;
            out[i + 24] = base + ((word >>> 48) & 4095L) * scale;
            word = longAt(in, at + 37);
            out[i + 25] = base + ((word >>> 4) & 4095L) * scale;
            out[i + 26] = base + ((word >>> 16) & 4095L) * scale;
            out[i + 27] = base + ((word >>> 28) & 4095L) * scale;
            out[i + 28] = base + ((word >>> 40) & 4095L) * scale;
            out[i + 29] = base + ((word >>> 52) & 4095L) * scale;
            word = longAt(in, at + 45);
            out[i + 30] = base + ((word >>> 0) & 4095L) * scale;
            out[i + 31] = base + ((word >>> 12) & 4095L) * scale;
        }
    }

    private static void unpack13(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 52;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 8191L) * scale;
            out[i + 1] = base + ((word >>> 13) & 8191L) * scale;
            out[i + 2] = base + ((word >>> 26) & 8191L) * scale;
            out[i + 3] = base + ((word >>> 39) & 8191L) * scale;
            word = longAt(in, at + 6);
            out[i + 4] = base + ((word >>> 4) & 8191L) * scale;
            out[i + 5] = base + ((word >>> 17) & 8191L) * scale;
            out[i + 6] = base + ((word >>> 30) & 8191L) * scale;
            out[i + 7] = base + ((word >>> 43) & 8191L) * scale;
            word = longAt(in, at + 13);
            out[i + 8] = base + ((word >>> 0) & 8191L) * scale;
            out[i + 9] = base + ((word >>> 13) & 8191L) * scale;
            out[i + 10] = base + ((word >>> 26) & 8191L) * scale;
            out[i + 11] = base + ((word >>> 39) & 8191L) * scale;
            word = longAt(in, at + 19);
            out[i + 12] = base + ((word >>> 4) & 8191L) * scale;
            out[i + 13] = base + ((word >>> 17) & 8191L) * scale;
            out[i + 14] = base + ((word >>> 30) & 8191L) * scale;
            out[i + 15] = base + ((word >>> 43) & 8191L) * scale;
            word = longAt(in, at + 26);
            out[i + 16] = base + ((word >>> 0) & 8191L) * scale;
            out[i + 17] = base + ((word >>> 13) & 8191L) * scale;
            out[i + 18] = base + ((word >>> 26) & 8191L) * scale;
            out[i + 19] = base + ((word >>> 39) & 8191L) * scale;
            word = longAt(in, at + 32);
            out[i + 20] = base + ((word >>> 4) & 8191L) * scale;
            out[i + 21] = base + ((word >>> 17) & 8191L) * scale;
            out[i + 22] = base + ((word >>> 30) & 8191L) * scale;
            out[i + 23] = base + ((word >>> 43) & 8191L) * scale;
            word = longAt(in, at + 39);
            out[i + 24] = base + ((word >>> 0) & 8191L) * scale;
            out[i + 25] = base + ((word >>> 13) & 8191L) * scale;
            out[i + 26] = base + ((word >>> 26) & 8191L) * scale;
            out[i + 27] = base + ((word >>> 39) & 8191L) * scale;
            word = longAt(in, at + 45);
            out[i + 28] = base + ((word >>> 4) & 8191L) * scale;
            out[i + 29] = base + ((word >>> 17) & 8191L) * scale;
            out[i + 30] = base + ((word >>> 30) & 8191L) * scale;
            out[i + 31] = base + ((word >>> 43) & 8191L) * scale;
        }
    }

    private static void unpack14(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 56;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 16383L) * scale;
            out[i + 1] = base + ((word >>> 14) & 16383L) * scale;
            out[i + 2] = base + ((word >>> 28) & 16383L) * scale;
            out[i + 3] = base + ((word >>> 42) & 16383L) * scale;
            word = longAt(in, at + 7);
            out[i + 4] = base + ((word >>> 0) & 16383L) * scale;
            out[i + 5] = base + ((word >>> 14) & 16383L) * scale;
            out[i + 6] = base + ((word >>> 28) & 16383L) * scale;
            out[i + 7] = base + ((word >>> 42) & 16383L) * scale;
            word = longAt(in, at + 14);
            out[i + 8] = base + ((word >>> 0) & 16383L) * scale;
            out[i + 9] = base + ((word >>> 14) & 16383L) * scale;
            out[i + 10] = base + ((word >>> 28) & 16383L) * scale;
            out[i + 11] = base + ((word >>> 42) & 16383L) * scale;
            word = longAt(in, at + 21);
            out[i + 12] = base + ((word >>> 0) & 16383L) * scale;
            out[i + 13] = base + ((word >>> 14) & 16383L) * scale;
            out[i + 14] = base + ((word >>> 28) & 16383L) * scale;
            out[i + 15] = base + ((word >>> 42) & 16383L) * scale;
            word = longAt(in, at + 28);
            out[i + 16] = base + ((word >>> 0) & 16383L) * scale;
            out[i + 17] = base + ((word >>> 14) & 16383L) * scale;
            out[i + 18] = base + ((word >>> 28) & 16383L) * scale;
            out[i + 19] = base + ((word >>> 42) & 16383L) * scale;
            word = longAt(in, at + 35);
            out[i + 20] = base + ((word >>> 0) & 16383L) * scale;
            out[i + 21] = base + ((word >>> 14) & 16383L) * scale;
            out[i + 22] = base + ((word >>> 28) & 16383L) * scale;
            out[i + 23] = base + ((word >>> 42) & 16383L) * scale;
            word = longAt(in, at + 42);
            out[i + 24] = base + ((word >>> 0) & 16383L) * scale;
            out[i + 25] = base + ((word >>> 14) & 16383L) * scale;
            out[i + 26] = base + ((word >>> 28) & 16383L) * scale;
            out[i + 27] = base + ((word >>> 42) & 16383L) * scale;
            word = longAt(in, at + 49);
            out[i + 28] = base + ((word >>> 0) & 16383L) * scale;
            out[i + 29] = base + ((word >>> 14) & 16383L) * scale;
            out[i + 30] = base + ((word >>> 28) & 16383L) * scale;
            out[i + 31] = base + ((word >>> 42) & 16383L) * scale;
        }
    }

    private static void unpack15(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 60;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 32767L) * scale;
            out[i + 1] = base + ((word >>> 15) & 32767L) * scale;
            out[i + 2] = base + ((word >>> 30) & 32767L) * scale;
            out[i + 3] = base + ((word >>> 45) & 32767L) * scale;
            word = longAt(in, at + 7);
            out[i + 4] = base + ((word >>> 4) & 32767L) * scale;
            out[i + 5] = base + ((word >>> 19) & 32767L) * scale;
            out[i + 6] = base + ((word >>> 34) & 32767L) * scale;
            out[i + 7] = base + ((word >>> 49) & 32767L) * scale;
            word = longAt(in, at + 15);
            out[i + 8] = base + ((word >>> 0) & 32767L) * scale;
            out[i + 9] = base + ((word >>> 15) & 32767L) * scale;
            out[i + 10] = base + ((word >>> 30) & 32767L) * scale;
            out[i + 11] = base + ((word >>> 45) & 32767L) * scale;
            word = longAt(in, at + 22);
            out[i + 12] = base + ((word >>> 4) & 32767L) * scale;
            out[i + 13] = base + ((word >>> 19) & 32767L) * scale;
            out[i + 14] = base + ((word >>> 34) & 32767L) * scale;
            out[i + 15] = base + ((word >>> 49) & 32767L) * scale;
            word = longAt(in, at + 30);
            out[i + 16] = base + ((word >>> 0) & 32767L) * scale;
            out[i + 17] = base + ((word >>> 15) & 32767L) * scale;
            out[i + 18] = base + ((word >>> 30) & 32767L) * scale;
            out[i + 19] = base + ((word >>> 45) & 32767L) * scale;
            word = longAt(in, at + 37);
            out[i + 20] = base + ((word >>> 4) & 32767L) * scale;
            out[i + 21] = base + ((word >>> 19) & 32767L) * scale;
            out[i + 22] = base + ((word >>> 34) & 32767L) * scale;
            out[i + 23] = base + ((word >>> 49) & 32767L) * scale;
            word = longAt(in, at + 45);
            out[i + 24] = base + ((word >>> 0) & 32767L) * scale;
            out[i + 25] = base + ((word >>> 15) & 32767L) * scale;
            out[i + 26] = base + ((word >>> 30) & 32767L) * scale;
            out[i + 27] = base + ((word >>> 45) & 32767L) * scale;
            word = longAt(in, at + 52);
            out[i + 28] = base + ((word >>> 4) & 32767L) * scale;
            out[i + 29] = base + ((word >>> 19) & 32767L) * scale;
            out[i + 30] = base + ((word >>> 34) & 32767L) * scale;
            out[i + 31] = base + ((word >>> 49) & 32767L) * scale;
        }
    }

    private static void unpack16(byte[] in, int start, int count, long base, long scale, long[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 64;
            long word = longAt(in, at + 0);
            out[i + 0] = base + ((word >>> 0) & 65535L) * scale;
            out[i + 1] = base + ((word >>> 16) & 65535L) * scale;
            out[i + 2] = base + ((word >>> 32) & 65535L) * scale;
            out[i + 3] = base + ((word >>> 48) & 65535L) * scale;
            word = longAt(in, at + 8);
            out[i + 4] = base + ((word >>> 0) & 65535L) * scale;
            out[i + 5] = base + ((word >>> 16) & 65535L) * scale;
            out[i + 6] = base + ((word >>> 32) & 65535L) * scale;
            out[i + 7] = base + ((word >>> 48) & 65535L) * scale;
            word = longAt(in, at + 16);
            out[i + 8] = base + ((word >>> 0) & 65535L) * scale;
            out[i + 9] = base + ((word >>> 16) & 65535L) * scale;
            out[i + 10] = base + ((word >>> 32) & 65535L) * scale;
            out[i + 11] = base + ((word >>> 48) & 65535L) * scale;
            word = longAt(in, at + 24);
            out[i + 12] = base + ((word >>> 0) & 65535L) * scale;
            out[i + 13] = base + ((word >>> 16) & 65535L) * scale;
            out[i + 14] = base + ((word >>> 32) & 65535L) * scale;
            out[i + 15] = base + ((word >>> 48) & 65535L) * scale;
            word = longAt(in, at + 32);
            out[i + 16] = base + ((word >>> 0) & 65535L) * scale;
            out[i + 17] = base + ((word >>> 16) & 65535L) * scale;
            out[i + 18] = base + ((word >>> 32) & 65535L) * scale;
            out[i + 19] = base + ((word >>> 48) & 65535L) * scale;
            word = longAt(in, at + 40);
            out[i + 20] = base + ((word >>> 0) & 65535L) * scale;
            out[i + 21] = base + ((word >>> 16) & 65535L) * scale;
            out[i + 22] = base + ((word >>> 32) & 65535L) * scale;
            out[i + 23] = base + ((word >>> 48) & 65535L) * scale;
            word = longAt(in, at + 48);
            out[i + 24] = base + ((word >>> 0) & 65535L) * scale;
            out[i + 25] = base + ((word >>> 16) & 65535L) * scale;
            out[i + 26] = base + ((word >>> 32) & 65535L) * scale;
            out[i + 27] = base + ((word >>> 48) & 65535L) * scale;
            word = longAt(in, at + 56);
            out[i + 28] = base + ((word >>> 0) & 65535L) * scale;
            out[i + 29] = base + ((word >>> 16) & 65535L) * scale;
            out[i + 30] = base + ((word >>> 32) & 65535L) * scale;
            out[i + 31] = base + ((word >>> 48) & 65535L) * scale;
        }
    }
}
