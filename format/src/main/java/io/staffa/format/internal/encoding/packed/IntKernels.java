package io.staffa.format.internal.encoding.packed;

import static io.staffa.format.internal.bytes.Bytes.longAt;

import javax.annotation.processing.Generated;

/**
 * Unpacks 32 fields an iteration, with one method per width so that every shift is a constant. Do not
 * edit.
 */
@Generated("io.staffa.format.internal.encoding.packed.KernelGenerator")
final class IntKernels {
    private IntKernels() {}

    /**
     * Unpacks as many whole groups as there are, if the width has a kernel, and returns how many
     * fields.
     */
    static int unpack(int width, byte[] in, int start, int count, int[] out) {
        int whole = count & -32;
        switch (width) {
            case 1 -> unpack1(in, start, whole, out);
            case 2 -> unpack2(in, start, whole, out);
            case 3 -> unpack3(in, start, whole, out);
            case 4 -> unpack4(in, start, whole, out);
            case 5 -> unpack5(in, start, whole, out);
            case 6 -> unpack6(in, start, whole, out);
            case 7 -> unpack7(in, start, whole, out);
            case 8 -> unpack8(in, start, whole, out);
            case 9 -> unpack9(in, start, whole, out);
            case 10 -> unpack10(in, start, whole, out);
            case 11 -> unpack11(in, start, whole, out);
            case 12 -> unpack12(in, start, whole, out);
            case 13 -> unpack13(in, start, whole, out);
            case 14 -> unpack14(in, start, whole, out);
            case 15 -> unpack15(in, start, whole, out);
            case 16 -> unpack16(in, start, whole, out);
            case 17 -> unpack17(in, start, whole, out);
            case 18 -> unpack18(in, start, whole, out);
            case 19 -> unpack19(in, start, whole, out);
            case 20 -> unpack20(in, start, whole, out);
            case 21 -> unpack21(in, start, whole, out);
            case 22 -> unpack22(in, start, whole, out);
            case 23 -> unpack23(in, start, whole, out);
            case 24 -> unpack24(in, start, whole, out);
            case 25 -> unpack25(in, start, whole, out);
            case 26 -> unpack26(in, start, whole, out);
            case 27 -> unpack27(in, start, whole, out);
            case 28 -> unpack28(in, start, whole, out);
            case 29 -> unpack29(in, start, whole, out);
            case 30 -> unpack30(in, start, whole, out);
            case 31 -> unpack31(in, start, whole, out);
            default -> whole = 0;
        }
        return whole;
    }

    private static void unpack1(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 4;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 1L);
            out[i + 1] = (int) ((word >>> 1) & 1L);
            out[i + 2] = (int) ((word >>> 2) & 1L);
            out[i + 3] = (int) ((word >>> 3) & 1L);
            out[i + 4] = (int) ((word >>> 4) & 1L);
            out[i + 5] = (int) ((word >>> 5) & 1L);
            out[i + 6] = (int) ((word >>> 6) & 1L);
            out[i + 7] = (int) ((word >>> 7) & 1L);
            out[i + 8] = (int) ((word >>> 8) & 1L);
            out[i + 9] = (int) ((word >>> 9) & 1L);
            out[i + 10] = (int) ((word >>> 10) & 1L);
            out[i + 11] = (int) ((word >>> 11) & 1L);
            out[i + 12] = (int) ((word >>> 12) & 1L);
            out[i + 13] = (int) ((word >>> 13) & 1L);
            out[i + 14] = (int) ((word >>> 14) & 1L);
            out[i + 15] = (int) ((word >>> 15) & 1L);
            out[i + 16] = (int) ((word >>> 16) & 1L);
            out[i + 17] = (int) ((word >>> 17) & 1L);
            out[i + 18] = (int) ((word >>> 18) & 1L);
            out[i + 19] = (int) ((word >>> 19) & 1L);
            out[i + 20] = (int) ((word >>> 20) & 1L);
            out[i + 21] = (int) ((word >>> 21) & 1L);
            out[i + 22] = (int) ((word >>> 22) & 1L);
            out[i + 23] = (int) ((word >>> 23) & 1L);
            out[i + 24] = (int) ((word >>> 24) & 1L);
            out[i + 25] = (int) ((word >>> 25) & 1L);
            out[i + 26] = (int) ((word >>> 26) & 1L);
            out[i + 27] = (int) ((word >>> 27) & 1L);
            out[i + 28] = (int) ((word >>> 28) & 1L);
            out[i + 29] = (int) ((word >>> 29) & 1L);
            out[i + 30] = (int) ((word >>> 30) & 1L);
            out[i + 31] = (int) ((word >>> 31) & 1L);
        }
    }

    private static void unpack2(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 8;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 3L);
            out[i + 1] = (int) ((word >>> 2) & 3L);
            out[i + 2] = (int) ((word >>> 4) & 3L);
            out[i + 3] = (int) ((word >>> 6) & 3L);
            out[i + 4] = (int) ((word >>> 8) & 3L);
            out[i + 5] = (int) ((word >>> 10) & 3L);
            out[i + 6] = (int) ((word >>> 12) & 3L);
            out[i + 7] = (int) ((word >>> 14) & 3L);
            out[i + 8] = (int) ((word >>> 16) & 3L);
            out[i + 9] = (int) ((word >>> 18) & 3L);
            out[i + 10] = (int) ((word >>> 20) & 3L);
            out[i + 11] = (int) ((word >>> 22) & 3L);
            out[i + 12] = (int) ((word >>> 24) & 3L);
            out[i + 13] = (int) ((word >>> 26) & 3L);
            out[i + 14] = (int) ((word >>> 28) & 3L);
            out[i + 15] = (int) ((word >>> 30) & 3L);
            out[i + 16] = (int) ((word >>> 32) & 3L);
            out[i + 17] = (int) ((word >>> 34) & 3L);
            out[i + 18] = (int) ((word >>> 36) & 3L);
            out[i + 19] = (int) ((word >>> 38) & 3L);
            out[i + 20] = (int) ((word >>> 40) & 3L);
            out[i + 21] = (int) ((word >>> 42) & 3L);
            out[i + 22] = (int) ((word >>> 44) & 3L);
            out[i + 23] = (int) ((word >>> 46) & 3L);
            out[i + 24] = (int) ((word >>> 48) & 3L);
            out[i + 25] = (int) ((word >>> 50) & 3L);
            out[i + 26] = (int) ((word >>> 52) & 3L);
            out[i + 27] = (int) ((word >>> 54) & 3L);
            out[i + 28] = (int) ((word >>> 56) & 3L);
            out[i + 29] = (int) ((word >>> 58) & 3L);
            out[i + 30] = (int) ((word >>> 60) & 3L);
            out[i + 31] = (int) ((word >>> 62) & 3L);
        }
    }

    private static void unpack3(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 12;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 7L);
            out[i + 1] = (int) ((word >>> 3) & 7L);
            out[i + 2] = (int) ((word >>> 6) & 7L);
            out[i + 3] = (int) ((word >>> 9) & 7L);
            out[i + 4] = (int) ((word >>> 12) & 7L);
            out[i + 5] = (int) ((word >>> 15) & 7L);
            out[i + 6] = (int) ((word >>> 18) & 7L);
            out[i + 7] = (int) ((word >>> 21) & 7L);
            out[i + 8] = (int) ((word >>> 24) & 7L);
            out[i + 9] = (int) ((word >>> 27) & 7L);
            out[i + 10] = (int) ((word >>> 30) & 7L);
            out[i + 11] = (int) ((word >>> 33) & 7L);
            out[i + 12] = (int) ((word >>> 36) & 7L);
            out[i + 13] = (int) ((word >>> 39) & 7L);
            out[i + 14] = (int) ((word >>> 42) & 7L);
            out[i + 15] = (int) ((word >>> 45) & 7L);
            out[i + 16] = (int) ((word >>> 48) & 7L);
            out[i + 17] = (int) ((word >>> 51) & 7L);
            out[i + 18] = (int) ((word >>> 54) & 7L);
            out[i + 19] = (int) ((word >>> 57) & 7L);
            out[i + 20] = (int) ((word >>> 60) & 7L);
            word = longAt(in, at + 7);
            out[i + 21] = (int) ((word >>> 7) & 7L);
            out[i + 22] = (int) ((word >>> 10) & 7L);
            out[i + 23] = (int) ((word >>> 13) & 7L);
            out[i + 24] = (int) ((word >>> 16) & 7L);
            out[i + 25] = (int) ((word >>> 19) & 7L);
            out[i + 26] = (int) ((word >>> 22) & 7L);
            out[i + 27] = (int) ((word >>> 25) & 7L);
            out[i + 28] = (int) ((word >>> 28) & 7L);
            out[i + 29] = (int) ((word >>> 31) & 7L);
            out[i + 30] = (int) ((word >>> 34) & 7L);
            out[i + 31] = (int) ((word >>> 37) & 7L);
        }
    }

    private static void unpack4(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 16;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 15L);
            out[i + 1] = (int) ((word >>> 4) & 15L);
            out[i + 2] = (int) ((word >>> 8) & 15L);
            out[i + 3] = (int) ((word >>> 12) & 15L);
            out[i + 4] = (int) ((word >>> 16) & 15L);
            out[i + 5] = (int) ((word >>> 20) & 15L);
            out[i + 6] = (int) ((word >>> 24) & 15L);
            out[i + 7] = (int) ((word >>> 28) & 15L);
            out[i + 8] = (int) ((word >>> 32) & 15L);
            out[i + 9] = (int) ((word >>> 36) & 15L);
            out[i + 10] = (int) ((word >>> 40) & 15L);
            out[i + 11] = (int) ((word >>> 44) & 15L);
            out[i + 12] = (int) ((word >>> 48) & 15L);
            out[i + 13] = (int) ((word >>> 52) & 15L);
            out[i + 14] = (int) ((word >>> 56) & 15L);
            out[i + 15] = (int) ((word >>> 60) & 15L);
            word = longAt(in, at + 8);
            out[i + 16] = (int) ((word >>> 0) & 15L);
            out[i + 17] = (int) ((word >>> 4) & 15L);
            out[i + 18] = (int) ((word >>> 8) & 15L);
            out[i + 19] = (int) ((word >>> 12) & 15L);
            out[i + 20] = (int) ((word >>> 16) & 15L);
            out[i + 21] = (int) ((word >>> 20) & 15L);
            out[i + 22] = (int) ((word >>> 24) & 15L);
            out[i + 23] = (int) ((word >>> 28) & 15L);
            out[i + 24] = (int) ((word >>> 32) & 15L);
            out[i + 25] = (int) ((word >>> 36) & 15L);
            out[i + 26] = (int) ((word >>> 40) & 15L);
            out[i + 27] = (int) ((word >>> 44) & 15L);
            out[i + 28] = (int) ((word >>> 48) & 15L);
            out[i + 29] = (int) ((word >>> 52) & 15L);
            out[i + 30] = (int) ((word >>> 56) & 15L);
            out[i + 31] = (int) ((word >>> 60) & 15L);
        }
    }

    private static void unpack5(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 20;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 31L);
            out[i + 1] = (int) ((word >>> 5) & 31L);
            out[i + 2] = (int) ((word >>> 10) & 31L);
            out[i + 3] = (int) ((word >>> 15) & 31L);
            out[i + 4] = (int) ((word >>> 20) & 31L);
            out[i + 5] = (int) ((word >>> 25) & 31L);
            out[i + 6] = (int) ((word >>> 30) & 31L);
            out[i + 7] = (int) ((word >>> 35) & 31L);
            out[i + 8] = (int) ((word >>> 40) & 31L);
            out[i + 9] = (int) ((word >>> 45) & 31L);
            out[i + 10] = (int) ((word >>> 50) & 31L);
            out[i + 11] = (int) ((word >>> 55) & 31L);
            word = longAt(in, at + 7);
            out[i + 12] = (int) ((word >>> 4) & 31L);
            out[i + 13] = (int) ((word >>> 9) & 31L);
            out[i + 14] = (int) ((word >>> 14) & 31L);
            out[i + 15] = (int) ((word >>> 19) & 31L);
            out[i + 16] = (int) ((word >>> 24) & 31L);
            out[i + 17] = (int) ((word >>> 29) & 31L);
            out[i + 18] = (int) ((word >>> 34) & 31L);
            out[i + 19] = (int) ((word >>> 39) & 31L);
            out[i + 20] = (int) ((word >>> 44) & 31L);
            out[i + 21] = (int) ((word >>> 49) & 31L);
            out[i + 22] = (int) ((word >>> 54) & 31L);
            out[i + 23] = (int) ((word >>> 59) & 31L);
            word = longAt(in, at + 15);
            out[i + 24] = (int) ((word >>> 0) & 31L);
            out[i + 25] = (int) ((word >>> 5) & 31L);
            out[i + 26] = (int) ((word >>> 10) & 31L);
            out[i + 27] = (int) ((word >>> 15) & 31L);
            out[i + 28] = (int) ((word >>> 20) & 31L);
            out[i + 29] = (int) ((word >>> 25) & 31L);
            out[i + 30] = (int) ((word >>> 30) & 31L);
            out[i + 31] = (int) ((word >>> 35) & 31L);
        }
    }

    private static void unpack6(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 24;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 63L);
            out[i + 1] = (int) ((word >>> 6) & 63L);
            out[i + 2] = (int) ((word >>> 12) & 63L);
            out[i + 3] = (int) ((word >>> 18) & 63L);
            out[i + 4] = (int) ((word >>> 24) & 63L);
            out[i + 5] = (int) ((word >>> 30) & 63L);
            out[i + 6] = (int) ((word >>> 36) & 63L);
            out[i + 7] = (int) ((word >>> 42) & 63L);
            out[i + 8] = (int) ((word >>> 48) & 63L);
            out[i + 9] = (int) ((word >>> 54) & 63L);
            word = longAt(in, at + 7);
            out[i + 10] = (int) ((word >>> 4) & 63L);
            out[i + 11] = (int) ((word >>> 10) & 63L);
            out[i + 12] = (int) ((word >>> 16) & 63L);
            out[i + 13] = (int) ((word >>> 22) & 63L);
            out[i + 14] = (int) ((word >>> 28) & 63L);
            out[i + 15] = (int) ((word >>> 34) & 63L);
            out[i + 16] = (int) ((word >>> 40) & 63L);
            out[i + 17] = (int) ((word >>> 46) & 63L);
            out[i + 18] = (int) ((word >>> 52) & 63L);
            out[i + 19] = (int) ((word >>> 58) & 63L);
            word = longAt(in, at + 15);
            out[i + 20] = (int) ((word >>> 0) & 63L);
            out[i + 21] = (int) ((word >>> 6) & 63L);
            out[i + 22] = (int) ((word >>> 12) & 63L);
            out[i + 23] = (int) ((word >>> 18) & 63L);
            out[i + 24] = (int) ((word >>> 24) & 63L);
            out[i + 25] = (int) ((word >>> 30) & 63L);
            out[i + 26] = (int) ((word >>> 36) & 63L);
            out[i + 27] = (int) ((word >>> 42) & 63L);
            out[i + 28] = (int) ((word >>> 48) & 63L);
            out[i + 29] = (int) ((word >>> 54) & 63L);
            word = longAt(in, at + 22);
            out[i + 30] = (int) ((word >>> 4) & 63L);
            out[i + 31] = (int) ((word >>> 10) & 63L);
        }
    }

    private static void unpack7(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 28;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 127L);
            out[i + 1] = (int) ((word >>> 7) & 127L);
            out[i + 2] = (int) ((word >>> 14) & 127L);
            out[i + 3] = (int) ((word >>> 21) & 127L);
            out[i + 4] = (int) ((word >>> 28) & 127L);
            out[i + 5] = (int) ((word >>> 35) & 127L);
            out[i + 6] = (int) ((word >>> 42) & 127L);
            out[i + 7] = (int) ((word >>> 49) & 127L);
            out[i + 8] = (int) ((word >>> 56) & 127L);
            word = longAt(in, at + 7);
            out[i + 9] = (int) ((word >>> 7) & 127L);
            out[i + 10] = (int) ((word >>> 14) & 127L);
            out[i + 11] = (int) ((word >>> 21) & 127L);
            out[i + 12] = (int) ((word >>> 28) & 127L);
            out[i + 13] = (int) ((word >>> 35) & 127L);
            out[i + 14] = (int) ((word >>> 42) & 127L);
            out[i + 15] = (int) ((word >>> 49) & 127L);
            out[i + 16] = (int) ((word >>> 56) & 127L);
            word = longAt(in, at + 14);
            out[i + 17] = (int) ((word >>> 7) & 127L);
            out[i + 18] = (int) ((word >>> 14) & 127L);
            out[i + 19] = (int) ((word >>> 21) & 127L);
            out[i + 20] = (int) ((word >>> 28) & 127L);
            out[i + 21] = (int) ((word >>> 35) & 127L);
            out[i + 22] = (int) ((word >>> 42) & 127L);
            out[i + 23] = (int) ((word >>> 49) & 127L);
            out[i + 24] = (int) ((word >>> 56) & 127L);
            word = longAt(in, at + 21);
            out[i + 25] = (int) ((word >>> 7) & 127L);
            out[i + 26] = (int) ((word >>> 14) & 127L);
            out[i + 27] = (int) ((word >>> 21) & 127L);
            out[i + 28] = (int) ((word >>> 28) & 127L);
            out[i + 29] = (int) ((word >>> 35) & 127L);
            out[i + 30] = (int) ((word >>> 42) & 127L);
            out[i + 31] = (int) ((word >>> 49) & 127L);
        }
    }

    private static void unpack8(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 32;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 255L);
            out[i + 1] = (int) ((word >>> 8) & 255L);
            out[i + 2] = (int) ((word >>> 16) & 255L);
            out[i + 3] = (int) ((word >>> 24) & 255L);
            out[i + 4] = (int) ((word >>> 32) & 255L);
            out[i + 5] = (int) ((word >>> 40) & 255L);
            out[i + 6] = (int) ((word >>> 48) & 255L);
            out[i + 7] = (int) ((word >>> 56) & 255L);
            word = longAt(in, at + 8);
            out[i + 8] = (int) ((word >>> 0) & 255L);
            out[i + 9] = (int) ((word >>> 8) & 255L);
            out[i + 10] = (int) ((word >>> 16) & 255L);
            out[i + 11] = (int) ((word >>> 24) & 255L);
            out[i + 12] = (int) ((word >>> 32) & 255L);
            out[i + 13] = (int) ((word >>> 40) & 255L);
            out[i + 14] = (int) ((word >>> 48) & 255L);
            out[i + 15] = (int) ((word >>> 56) & 255L);
            word = longAt(in, at + 16);
            out[i + 16] = (int) ((word >>> 0) & 255L);
            out[i + 17] = (int) ((word >>> 8) & 255L);
            out[i + 18] = (int) ((word >>> 16) & 255L);
            out[i + 19] = (int) ((word >>> 24) & 255L);
            out[i + 20] = (int) ((word >>> 32) & 255L);
            out[i + 21] = (int) ((word >>> 40) & 255L);
            out[i + 22] = (int) ((word >>> 48) & 255L);
            out[i + 23] = (int) ((word >>> 56) & 255L);
            word = longAt(in, at + 24);
            out[i + 24] = (int) ((word >>> 0) & 255L);
            out[i + 25] = (int) ((word >>> 8) & 255L);
            out[i + 26] = (int) ((word >>> 16) & 255L);
            out[i + 27] = (int) ((word >>> 24) & 255L);
            out[i + 28] = (int) ((word >>> 32) & 255L);
            out[i + 29] = (int) ((word >>> 40) & 255L);
            out[i + 30] = (int) ((word >>> 48) & 255L);
            out[i + 31] = (int) ((word >>> 56) & 255L);
        }
    }

    private static void unpack9(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 36;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 511L);
            out[i + 1] = (int) ((word >>> 9) & 511L);
            out[i + 2] = (int) ((word >>> 18) & 511L);
            out[i + 3] = (int) ((word >>> 27) & 511L);
            out[i + 4] = (int) ((word >>> 36) & 511L);
            out[i + 5] = (int) ((word >>> 45) & 511L);
            out[i + 6] = (int) ((word >>> 54) & 511L);
            word = longAt(in, at + 7);
            out[i + 7] = (int) ((word >>> 7) & 511L);
            out[i + 8] = (int) ((word >>> 16) & 511L);
            out[i + 9] = (int) ((word >>> 25) & 511L);
            out[i + 10] = (int) ((word >>> 34) & 511L);
            out[i + 11] = (int) ((word >>> 43) & 511L);
            out[i + 12] = (int) ((word >>> 52) & 511L);
            word = longAt(in, at + 14);
            out[i + 13] = (int) ((word >>> 5) & 511L);
            out[i + 14] = (int) ((word >>> 14) & 511L);
            out[i + 15] = (int) ((word >>> 23) & 511L);
            out[i + 16] = (int) ((word >>> 32) & 511L);
            out[i + 17] = (int) ((word >>> 41) & 511L);
            out[i + 18] = (int) ((word >>> 50) & 511L);
            word = longAt(in, at + 21);
            out[i + 19] = (int) ((word >>> 3) & 511L);
            out[i + 20] = (int) ((word >>> 12) & 511L);
            out[i + 21] = (int) ((word >>> 21) & 511L);
            out[i + 22] = (int) ((word >>> 30) & 511L);
            out[i + 23] = (int) ((word >>> 39) & 511L);
            out[i + 24] = (int) ((word >>> 48) & 511L);
            word = longAt(in, at + 28);
            out[i + 25] = (int) ((word >>> 1) & 511L);
            out[i + 26] = (int) ((word >>> 10) & 511L);
            out[i + 27] = (int) ((word >>> 19) & 511L);
            out[i + 28] = (int) ((word >>> 28) & 511L);
            out[i + 29] = (int) ((word >>> 37) & 511L);
            out[i + 30] = (int) ((word >>> 46) & 511L);
            out[i + 31] = (int) ((word >>> 55) & 511L);
        }
    }

    private static void unpack10(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 40;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 1023L);
            out[i + 1] = (int) ((word >>> 10) & 1023L);
            out[i + 2] = (int) ((word >>> 20) & 1023L);
            out[i + 3] = (int) ((word >>> 30) & 1023L);
            out[i + 4] = (int) ((word >>> 40) & 1023L);
            out[i + 5] = (int) ((word >>> 50) & 1023L);
            word = longAt(in, at + 7);
            out[i + 6] = (int) ((word >>> 4) & 1023L);
            out[i + 7] = (int) ((word >>> 14) & 1023L);
            out[i + 8] = (int) ((word >>> 24) & 1023L);
            out[i + 9] = (int) ((word >>> 34) & 1023L);
            out[i + 10] = (int) ((word >>> 44) & 1023L);
            out[i + 11] = (int) ((word >>> 54) & 1023L);
            word = longAt(in, at + 15);
            out[i + 12] = (int) ((word >>> 0) & 1023L);
            out[i + 13] = (int) ((word >>> 10) & 1023L);
            out[i + 14] = (int) ((word >>> 20) & 1023L);
            out[i + 15] = (int) ((word >>> 30) & 1023L);
            out[i + 16] = (int) ((word >>> 40) & 1023L);
            out[i + 17] = (int) ((word >>> 50) & 1023L);
            word = longAt(in, at + 22);
            out[i + 18] = (int) ((word >>> 4) & 1023L);
            out[i + 19] = (int) ((word >>> 14) & 1023L);
            out[i + 20] = (int) ((word >>> 24) & 1023L);
            out[i + 21] = (int) ((word >>> 34) & 1023L);
            out[i + 22] = (int) ((word >>> 44) & 1023L);
            out[i + 23] = (int) ((word >>> 54) & 1023L);
            word = longAt(in, at + 30);
            out[i + 24] = (int) ((word >>> 0) & 1023L);
            out[i + 25] = (int) ((word >>> 10) & 1023L);
            out[i + 26] = (int) ((word >>> 20) & 1023L);
            out[i + 27] = (int) ((word >>> 30) & 1023L);
            out[i + 28] = (int) ((word >>> 40) & 1023L);
            out[i + 29] = (int) ((word >>> 50) & 1023L);
            word = longAt(in, at + 37);
            out[i + 30] = (int) ((word >>> 4) & 1023L);
            out[i + 31] = (int) ((word >>> 14) & 1023L);
        }
    }

    private static void unpack11(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 44;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 2047L);
            out[i + 1] = (int) ((word >>> 11) & 2047L);
            out[i + 2] = (int) ((word >>> 22) & 2047L);
            out[i + 3] = (int) ((word >>> 33) & 2047L);
            out[i + 4] = (int) ((word >>> 44) & 2047L);
            word = longAt(in, at + 6);
            out[i + 5] = (int) ((word >>> 7) & 2047L);
            out[i + 6] = (int) ((word >>> 18) & 2047L);
            out[i + 7] = (int) ((word >>> 29) & 2047L);
            out[i + 8] = (int) ((word >>> 40) & 2047L);
            out[i + 9] = (int) ((word >>> 51) & 2047L);
            word = longAt(in, at + 13);
            out[i + 10] = (int) ((word >>> 6) & 2047L);
            out[i + 11] = (int) ((word >>> 17) & 2047L);
            out[i + 12] = (int) ((word >>> 28) & 2047L);
            out[i + 13] = (int) ((word >>> 39) & 2047L);
            out[i + 14] = (int) ((word >>> 50) & 2047L);
            word = longAt(in, at + 20);
            out[i + 15] = (int) ((word >>> 5) & 2047L);
            out[i + 16] = (int) ((word >>> 16) & 2047L);
            out[i + 17] = (int) ((word >>> 27) & 2047L);
            out[i + 18] = (int) ((word >>> 38) & 2047L);
            out[i + 19] = (int) ((word >>> 49) & 2047L);
            word = longAt(in, at + 27);
            out[i + 20] = (int) ((word >>> 4) & 2047L);
            out[i + 21] = (int) ((word >>> 15) & 2047L);
            out[i + 22] = (int) ((word >>> 26) & 2047L);
            out[i + 23] = (int) ((word >>> 37) & 2047L);
            out[i + 24] = (int) ((word >>> 48) & 2047L);
            word = longAt(in, at + 34);
            out[i + 25] = (int) ((word >>> 3) & 2047L);
            out[i + 26] = (int) ((word >>> 14) & 2047L);
            out[i + 27] = (int) ((word >>> 25) & 2047L);
            out[i + 28] = (int) ((word >>> 36) & 2047L);
            out[i + 29] = (int) ((word >>> 47) & 2047L);
            word = longAt(in, at + 41);
            out[i + 30] = (int) ((word >>> 2) & 2047L);
            out[i + 31] = (int) ((word >>> 13) & 2047L);
        }
    }

    private static void unpack12(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 48;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 4095L);
            out[i + 1] = (int) ((word >>> 12) & 4095L);
            out[i + 2] = (int) ((word >>> 24) & 4095L);
            out[i + 3] = (int) ((word >>> 36) & 4095L);
            out[i + 4] = (int) ((word >>> 48) & 4095L);
            word = longAt(in, at + 7);
            out[i + 5] = (int) ((word >>> 4) & 4095L);
            out[i + 6] = (int) ((word >>> 16) & 4095L);
            out[i + 7] = (int) ((word >>> 28) & 4095L);
            out[i + 8] = (int) ((word >>> 40) & 4095L);
            out[i + 9] = (int) ((word >>> 52) & 4095L);
            word = longAt(in, at + 15);
            out[i + 10] = (int) ((word >>> 0) & 4095L);
            out[i + 11] = (int) ((word >>> 12) & 4095L);
            out[i + 12] = (int) ((word >>> 24) & 4095L);
            out[i + 13] = (int) ((word >>> 36) & 4095L);
            out[i + 14] = (int) ((word >>> 48) & 4095L);
            word = longAt(in, at + 22);
            out[i + 15] = (int) ((word >>> 4) & 4095L);
            out[i + 16] = (int) ((word >>> 16) & 4095L);
            out[i + 17] = (int) ((word >>> 28) & 4095L);
            out[i + 18] = (int) ((word >>> 40) & 4095L);
            out[i + 19] = (int) ((word >>> 52) & 4095L);
            word = longAt(in, at + 30);
            out[i + 20] = (int) ((word >>> 0) & 4095L);
            out[i + 21] = (int) ((word >>> 12) & 4095L);
            out[i + 22] = (int) ((word >>> 24) & 4095L);
            out[i + 23] = (int) ((word >>> 36) & 4095L);
            out[i + 24] = (int) ((word >>> 48) & 4095L);
            word = longAt(in, at + 37);
            out[i + 25] = (int) ((word >>> 4) & 4095L);
            out[i + 26] = (int) ((word >>> 16) & 4095L);
            out[i + 27] = (int) ((word >>> 28) & 4095L);
            out[i + 28] = (int) ((word >>> 40) & 4095L);
            out[i + 29] = (int) ((word >>> 52) & 4095L);
            word = longAt(in, at + 45);
            out[i + 30] = (int) ((word >>> 0) & 4095L);
            out[i + 31] = (int) ((word >>> 12) & 4095L);
        }
    }

    private static void unpack13(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 52;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 8191L);
            out[i + 1] = (int) ((word >>> 13) & 8191L);
            out[i + 2] = (int) ((word >>> 26) & 8191L);
            out[i + 3] = (int) ((word >>> 39) & 8191L);
            word = longAt(in, at + 6);
            out[i + 4] = (int) ((word >>> 4) & 8191L);
            out[i + 5] = (int) ((word >>> 17) & 8191L);
            out[i + 6] = (int) ((word >>> 30) & 8191L);
            out[i + 7] = (int) ((word >>> 43) & 8191L);
            word = longAt(in, at + 13);
            out[i + 8] = (int) ((word >>> 0) & 8191L);
            out[i + 9] = (int) ((word >>> 13) & 8191L);
            out[i + 10] = (int) ((word >>> 26) & 8191L);
            out[i + 11] = (int) ((word >>> 39) & 8191L);
            word = longAt(in, at + 19);
            out[i + 12] = (int) ((word >>> 4) & 8191L);
            out[i + 13] = (int) ((word >>> 17) & 8191L);
            out[i + 14] = (int) ((word >>> 30) & 8191L);
            out[i + 15] = (int) ((word >>> 43) & 8191L);
            word = longAt(in, at + 26);
            out[i + 16] = (int) ((word >>> 0) & 8191L);
            out[i + 17] = (int) ((word >>> 13) & 8191L);
            out[i + 18] = (int) ((word >>> 26) & 8191L);
            out[i + 19] = (int) ((word >>> 39) & 8191L);
            word = longAt(in, at + 32);
            out[i + 20] = (int) ((word >>> 4) & 8191L);
            out[i + 21] = (int) ((word >>> 17) & 8191L);
            out[i + 22] = (int) ((word >>> 30) & 8191L);
            out[i + 23] = (int) ((word >>> 43) & 8191L);
            word = longAt(in, at + 39);
            out[i + 24] = (int) ((word >>> 0) & 8191L);
            out[i + 25] = (int) ((word >>> 13) & 8191L);
            out[i + 26] = (int) ((word >>> 26) & 8191L);
            out[i + 27] = (int) ((word >>> 39) & 8191L);
            word = longAt(in, at + 45);
            out[i + 28] = (int) ((word >>> 4) & 8191L);
            out[i + 29] = (int) ((word >>> 17) & 8191L);
            out[i + 30] = (int) ((word >>> 30) & 8191L);
            out[i + 31] = (int) ((word >>> 43) & 8191L);
        }
    }

    private static void unpack14(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 56;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 16383L);
            out[i + 1] = (int) ((word >>> 14) & 16383L);
            out[i + 2] = (int) ((word >>> 28) & 16383L);
            out[i + 3] = (int) ((word >>> 42) & 16383L);
            word = longAt(in, at + 7);
            out[i + 4] = (int) ((word >>> 0) & 16383L);
            out[i + 5] = (int) ((word >>> 14) & 16383L);
            out[i + 6] = (int) ((word >>> 28) & 16383L);
            out[i + 7] = (int) ((word >>> 42) & 16383L);
            word = longAt(in, at + 14);
            out[i + 8] = (int) ((word >>> 0) & 16383L);
            out[i + 9] = (int) ((word >>> 14) & 16383L);
            out[i + 10] = (int) ((word >>> 28) & 16383L);
            out[i + 11] = (int) ((word >>> 42) & 16383L);
            word = longAt(in, at + 21);
            out[i + 12] = (int) ((word >>> 0) & 16383L);
            out[i + 13] = (int) ((word >>> 14) & 16383L);
            out[i + 14] = (int) ((word >>> 28) & 16383L);
            out[i + 15] = (int) ((word >>> 42) & 16383L);
            word = longAt(in, at + 28);
            out[i + 16] = (int) ((word >>> 0) & 16383L);
            out[i + 17] = (int) ((word >>> 14) & 16383L);
            out[i + 18] = (int) ((word >>> 28) & 16383L);
            out[i + 19] = (int) ((word >>> 42) & 16383L);
            word = longAt(in, at + 35);
            out[i + 20] = (int) ((word >>> 0) & 16383L);
            out[i + 21] = (int) ((word >>> 14) & 16383L);
            out[i + 22] = (int) ((word >>> 28) & 16383L);
            out[i + 23] = (int) ((word >>> 42) & 16383L);
            word = longAt(in, at + 42);
            out[i + 24] = (int) ((word >>> 0) & 16383L);
            out[i + 25] = (int) ((word >>> 14) & 16383L);
            out[i + 26] = (int) ((word >>> 28) & 16383L);
            out[i + 27] = (int) ((word >>> 42) & 16383L);
            word = longAt(in, at + 49);
            out[i + 28] = (int) ((word >>> 0) & 16383L);
            out[i + 29] = (int) ((word >>> 14) & 16383L);
            out[i + 30] = (int) ((word >>> 28) & 16383L);
            out[i + 31] = (int) ((word >>> 42) & 16383L);
        }
    }

    private static void unpack15(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 60;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 32767L);
            out[i + 1] = (int) ((word >>> 15) & 32767L);
            out[i + 2] = (int) ((word >>> 30) & 32767L);
            out[i + 3] = (int) ((word >>> 45) & 32767L);
            word = longAt(in, at + 7);
            out[i + 4] = (int) ((word >>> 4) & 32767L);
            out[i + 5] = (int) ((word >>> 19) & 32767L);
            out[i + 6] = (int) ((word >>> 34) & 32767L);
            out[i + 7] = (int) ((word >>> 49) & 32767L);
            word = longAt(in, at + 15);
            out[i + 8] = (int) ((word >>> 0) & 32767L);
            out[i + 9] = (int) ((word >>> 15) & 32767L);
            out[i + 10] = (int) ((word >>> 30) & 32767L);
            out[i + 11] = (int) ((word >>> 45) & 32767L);
            word = longAt(in, at + 22);
            out[i + 12] = (int) ((word >>> 4) & 32767L);
            out[i + 13] = (int) ((word >>> 19) & 32767L);
            out[i + 14] = (int) ((word >>> 34) & 32767L);
            out[i + 15] = (int) ((word >>> 49) & 32767L);
            word = longAt(in, at + 30);
            out[i + 16] = (int) ((word >>> 0) & 32767L);
            out[i + 17] = (int) ((word >>> 15) & 32767L);
            out[i + 18] = (int) ((word >>> 30) & 32767L);
            out[i + 19] = (int) ((word >>> 45) & 32767L);
            word = longAt(in, at + 37);
            out[i + 20] = (int) ((word >>> 4) & 32767L);
            out[i + 21] = (int) ((word >>> 19) & 32767L);
            out[i + 22] = (int) ((word >>> 34) & 32767L);
            out[i + 23] = (int) ((word >>> 49) & 32767L);
            word = longAt(in, at + 45);
            out[i + 24] = (int) ((word >>> 0) & 32767L);
            out[i + 25] = (int) ((word >>> 15) & 32767L);
            out[i + 26] = (int) ((word >>> 30) & 32767L);
            out[i + 27] = (int) ((word >>> 45) & 32767L);
            word = longAt(in, at + 52);
            out[i + 28] = (int) ((word >>> 4) & 32767L);
            out[i + 29] = (int) ((word >>> 19) & 32767L);
            out[i + 30] = (int) ((word >>> 34) & 32767L);
            out[i + 31] = (int) ((word >>> 49) & 32767L);
        }
    }

    private static void unpack16(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 64;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 65535L);
            out[i + 1] = (int) ((word >>> 16) & 65535L);
            out[i + 2] = (int) ((word >>> 32) & 65535L);
            out[i + 3] = (int) ((word >>> 48) & 65535L);
            word = longAt(in, at + 8);
            out[i + 4] = (int) ((word >>> 0) & 65535L);
            out[i + 5] = (int) ((word >>> 16) & 65535L);
            out[i + 6] = (int) ((word >>> 32) & 65535L);
            out[i + 7] = (int) ((word >>> 48) & 65535L);
            word = longAt(in, at + 16);
            out[i + 8] = (int) ((word >>> 0) & 65535L);
            out[i + 9] = (int) ((word >>> 16) & 65535L);
            out[i + 10] = (int) ((word >>> 32) & 65535L);
            out[i + 11] = (int) ((word >>> 48) & 65535L);
            word = longAt(in, at + 24);
            out[i + 12] = (int) ((word >>> 0) & 65535L);
            out[i + 13] = (int) ((word >>> 16) & 65535L);
            out[i + 14] = (int) ((word >>> 32) & 65535L);
            out[i + 15] = (int) ((word >>> 48) & 65535L);
            word = longAt(in, at + 32);
            out[i + 16] = (int) ((word >>> 0) & 65535L);
            out[i + 17] = (int) ((word >>> 16) & 65535L);
            out[i + 18] = (int) ((word >>> 32) & 65535L);
            out[i + 19] = (int) ((word >>> 48) & 65535L);
            word = longAt(in, at + 40);
            out[i + 20] = (int) ((word >>> 0) & 65535L);
            out[i + 21] = (int) ((word >>> 16) & 65535L);
            out[i + 22] = (int) ((word >>> 32) & 65535L);
            out[i + 23] = (int) ((word >>> 48) & 65535L);
            word = longAt(in, at + 48);
            out[i + 24] = (int) ((word >>> 0) & 65535L);
            out[i + 25] = (int) ((word >>> 16) & 65535L);
            out[i + 26] = (int) ((word >>> 32) & 65535L);
            out[i + 27] = (int) ((word >>> 48) & 65535L);
            word = longAt(in, at + 56);
            out[i + 28] = (int) ((word >>> 0) & 65535L);
            out[i + 29] = (int) ((word >>> 16) & 65535L);
            out[i + 30] = (int) ((word >>> 32) & 65535L);
            out[i + 31] = (int) ((word >>> 48) & 65535L);
        }
    }

    private static void unpack17(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 68;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 131071L);
            out[i + 1] = (int) ((word >>> 17) & 131071L);
            out[i + 2] = (int) ((word >>> 34) & 131071L);
            word = longAt(in, at + 6);
            out[i + 3] = (int) ((word >>> 3) & 131071L);
            out[i + 4] = (int) ((word >>> 20) & 131071L);
            out[i + 5] = (int) ((word >>> 37) & 131071L);
            word = longAt(in, at + 12);
            out[i + 6] = (int) ((word >>> 6) & 131071L);
            out[i + 7] = (int) ((word >>> 23) & 131071L);
            out[i + 8] = (int) ((word >>> 40) & 131071L);
            word = longAt(in, at + 19);
            out[i + 9] = (int) ((word >>> 1) & 131071L);
            out[i + 10] = (int) ((word >>> 18) & 131071L);
            out[i + 11] = (int) ((word >>> 35) & 131071L);
            word = longAt(in, at + 25);
            out[i + 12] = (int) ((word >>> 4) & 131071L);
            out[i + 13] = (int) ((word >>> 21) & 131071L);
            out[i + 14] = (int) ((word >>> 38) & 131071L);
            word = longAt(in, at + 31);
            out[i + 15] = (int) ((word >>> 7) & 131071L);
            out[i + 16] = (int) ((word >>> 24) & 131071L);
            out[i + 17] = (int) ((word >>> 41) & 131071L);
            word = longAt(in, at + 38);
            out[i + 18] = (int) ((word >>> 2) & 131071L);
            out[i + 19] = (int) ((word >>> 19) & 131071L);
            out[i + 20] = (int) ((word >>> 36) & 131071L);
            word = longAt(in, at + 44);
            out[i + 21] = (int) ((word >>> 5) & 131071L);
            out[i + 22] = (int) ((word >>> 22) & 131071L);
            out[i + 23] = (int) ((word >>> 39) & 131071L);
            word = longAt(in, at + 51);
            out[i + 24] = (int) ((word >>> 0) & 131071L);
            out[i + 25] = (int) ((word >>> 17) & 131071L);
            out[i + 26] = (int) ((word >>> 34) & 131071L);
            word = longAt(in, at + 57);
            out[i + 27] = (int) ((word >>> 3) & 131071L);
            out[i + 28] = (int) ((word >>> 20) & 131071L);
            out[i + 29] = (int) ((word >>> 37) & 131071L);
            word = longAt(in, at + 63);
            out[i + 30] = (int) ((word >>> 6) & 131071L);
            out[i + 31] = (int) ((word >>> 23) & 131071L);
        }
    }

    private static void unpack18(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 72;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 262143L);
            out[i + 1] = (int) ((word >>> 18) & 262143L);
            out[i + 2] = (int) ((word >>> 36) & 262143L);
            word = longAt(in, at + 6);
            out[i + 3] = (int) ((word >>> 6) & 262143L);
            out[i + 4] = (int) ((word >>> 24) & 262143L);
            out[i + 5] = (int) ((word >>> 42) & 262143L);
            word = longAt(in, at + 13);
            out[i + 6] = (int) ((word >>> 4) & 262143L);
            out[i + 7] = (int) ((word >>> 22) & 262143L);
            out[i + 8] = (int) ((word >>> 40) & 262143L);
            word = longAt(in, at + 20);
            out[i + 9] = (int) ((word >>> 2) & 262143L);
            out[i + 10] = (int) ((word >>> 20) & 262143L);
            out[i + 11] = (int) ((word >>> 38) & 262143L);
            word = longAt(in, at + 27);
            out[i + 12] = (int) ((word >>> 0) & 262143L);
            out[i + 13] = (int) ((word >>> 18) & 262143L);
            out[i + 14] = (int) ((word >>> 36) & 262143L);
            word = longAt(in, at + 33);
            out[i + 15] = (int) ((word >>> 6) & 262143L);
            out[i + 16] = (int) ((word >>> 24) & 262143L);
            out[i + 17] = (int) ((word >>> 42) & 262143L);
            word = longAt(in, at + 40);
            out[i + 18] = (int) ((word >>> 4) & 262143L);
            out[i + 19] = (int) ((word >>> 22) & 262143L);
            out[i + 20] = (int) ((word >>> 40) & 262143L);
            word = longAt(in, at + 47);
            out[i + 21] = (int) ((word >>> 2) & 262143L);
            out[i + 22] = (int) ((word >>> 20) & 262143L);
            out[i + 23] = (int) ((word >>> 38) & 262143L);
            word = longAt(in, at + 54);
            out[i + 24] = (int) ((word >>> 0) & 262143L);
            out[i + 25] = (int) ((word >>> 18) & 262143L);
            out[i + 26] = (int) ((word >>> 36) & 262143L);
            word = longAt(in, at + 60);
            out[i + 27] = (int) ((word >>> 6) & 262143L);
            out[i + 28] = (int) ((word >>> 24) & 262143L);
            out[i + 29] = (int) ((word >>> 42) & 262143L);
            word = longAt(in, at + 67);
            out[i + 30] = (int) ((word >>> 4) & 262143L);
            out[i + 31] = (int) ((word >>> 22) & 262143L);
        }
    }

    private static void unpack19(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 76;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 524287L);
            out[i + 1] = (int) ((word >>> 19) & 524287L);
            out[i + 2] = (int) ((word >>> 38) & 524287L);
            word = longAt(in, at + 7);
            out[i + 3] = (int) ((word >>> 1) & 524287L);
            out[i + 4] = (int) ((word >>> 20) & 524287L);
            out[i + 5] = (int) ((word >>> 39) & 524287L);
            word = longAt(in, at + 14);
            out[i + 6] = (int) ((word >>> 2) & 524287L);
            out[i + 7] = (int) ((word >>> 21) & 524287L);
            out[i + 8] = (int) ((word >>> 40) & 524287L);
            word = longAt(in, at + 21);
            out[i + 9] = (int) ((word >>> 3) & 524287L);
            out[i + 10] = (int) ((word >>> 22) & 524287L);
            out[i + 11] = (int) ((word >>> 41) & 524287L);
            word = longAt(in, at + 28);
            out[i + 12] = (int) ((word >>> 4) & 524287L);
            out[i + 13] = (int) ((word >>> 23) & 524287L);
            out[i + 14] = (int) ((word >>> 42) & 524287L);
            word = longAt(in, at + 35);
            out[i + 15] = (int) ((word >>> 5) & 524287L);
            out[i + 16] = (int) ((word >>> 24) & 524287L);
            out[i + 17] = (int) ((word >>> 43) & 524287L);
            word = longAt(in, at + 42);
            out[i + 18] = (int) ((word >>> 6) & 524287L);
            out[i + 19] = (int) ((word >>> 25) & 524287L);
            out[i + 20] = (int) ((word >>> 44) & 524287L);
            word = longAt(in, at + 49);
            out[i + 21] = (int) ((word >>> 7) & 524287L);
            out[i + 22] = (int) ((word >>> 26) & 524287L);
            out[i + 23] = (int) ((word >>> 45) & 524287L);
            word = longAt(in, at + 57);
            out[i + 24] = (int) ((word >>> 0) & 524287L);
            out[i + 25] = (int) ((word >>> 19) & 524287L);
            out[i + 26] = (int) ((word >>> 38) & 524287L);
            word = longAt(in, at + 64);
            out[i + 27] = (int) ((word >>> 1) & 524287L);
            out[i + 28] = (int) ((word >>> 20) & 524287L);
            out[i + 29] = (int) ((word >>> 39) & 524287L);
            word = longAt(in, at + 71);
            out[i + 30] = (int) ((word >>> 2) & 524287L);
            out[i + 31] = (int) ((word >>> 21) & 524287L);
        }
    }

    private static void unpack20(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 80;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 1048575L);
            out[i + 1] = (int) ((word >>> 20) & 1048575L);
            out[i + 2] = (int) ((word >>> 40) & 1048575L);
            word = longAt(in, at + 7);
            out[i + 3] = (int) ((word >>> 4) & 1048575L);
            out[i + 4] = (int) ((word >>> 24) & 1048575L);
            out[i + 5] = (int) ((word >>> 44) & 1048575L);
            word = longAt(in, at + 15);
            out[i + 6] = (int) ((word >>> 0) & 1048575L);
            out[i + 7] = (int) ((word >>> 20) & 1048575L);
            out[i + 8] = (int) ((word >>> 40) & 1048575L);
            word = longAt(in, at + 22);
            out[i + 9] = (int) ((word >>> 4) & 1048575L);
            out[i + 10] = (int) ((word >>> 24) & 1048575L);
            out[i + 11] = (int) ((word >>> 44) & 1048575L);
            word = longAt(in, at + 30);
            out[i + 12] = (int) ((word >>> 0) & 1048575L);
            out[i + 13] = (int) ((word >>> 20) & 1048575L);
            out[i + 14] = (int) ((word >>> 40) & 1048575L);
            word = longAt(in, at + 37);
            out[i + 15] = (int) ((word >>> 4) & 1048575L);
            out[i + 16] = (int) ((word >>> 24) & 1048575L);
            out[i + 17] = (int) ((word >>> 44) & 1048575L);
            word = longAt(in, at + 45);
            out[i + 18] = (int) ((word >>> 0) & 1048575L);
            out[i + 19] = (int) ((word >>> 20) & 1048575L);
            out[i + 20] = (int) ((word >>> 40) & 1048575L);
            word = longAt(in, at + 52);
            out[i + 21] = (int) ((word >>> 4) & 1048575L);
            out[i + 22] = (int) ((word >>> 24) & 1048575L);
            out[i + 23] = (int) ((word >>> 44) & 1048575L);
            word = longAt(in, at + 60);
            out[i + 24] = (int) ((word >>> 0) & 1048575L);
            out[i + 25] = (int) ((word >>> 20) & 1048575L);
            out[i + 26] = (int) ((word >>> 40) & 1048575L);
            word = longAt(in, at + 67);
            out[i + 27] = (int) ((word >>> 4) & 1048575L);
            out[i + 28] = (int) ((word >>> 24) & 1048575L);
            out[i + 29] = (int) ((word >>> 44) & 1048575L);
            word = longAt(in, at + 75);
            out[i + 30] = (int) ((word >>> 0) & 1048575L);
            out[i + 31] = (int) ((word >>> 20) & 1048575L);
        }
    }

    private static void unpack21(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 84;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 2097151L);
            out[i + 1] = (int) ((word >>> 21) & 2097151L);
            out[i + 2] = (int) ((word >>> 42) & 2097151L);
            word = longAt(in, at + 7);
            out[i + 3] = (int) ((word >>> 7) & 2097151L);
            out[i + 4] = (int) ((word >>> 28) & 2097151L);
            word = longAt(in, at + 13);
            out[i + 5] = (int) ((word >>> 1) & 2097151L);
            out[i + 6] = (int) ((word >>> 22) & 2097151L);
            out[i + 7] = (int) ((word >>> 43) & 2097151L);
            word = longAt(in, at + 21);
            out[i + 8] = (int) ((word >>> 0) & 2097151L);
            out[i + 9] = (int) ((word >>> 21) & 2097151L);
            out[i + 10] = (int) ((word >>> 42) & 2097151L);
            word = longAt(in, at + 28);
            out[i + 11] = (int) ((word >>> 7) & 2097151L);
            out[i + 12] = (int) ((word >>> 28) & 2097151L);
            word = longAt(in, at + 34);
            out[i + 13] = (int) ((word >>> 1) & 2097151L);
            out[i + 14] = (int) ((word >>> 22) & 2097151L);
            out[i + 15] = (int) ((word >>> 43) & 2097151L);
            word = longAt(in, at + 42);
            out[i + 16] = (int) ((word >>> 0) & 2097151L);
            out[i + 17] = (int) ((word >>> 21) & 2097151L);
            out[i + 18] = (int) ((word >>> 42) & 2097151L);
            word = longAt(in, at + 49);
            out[i + 19] = (int) ((word >>> 7) & 2097151L);
            out[i + 20] = (int) ((word >>> 28) & 2097151L);
            word = longAt(in, at + 55);
            out[i + 21] = (int) ((word >>> 1) & 2097151L);
            out[i + 22] = (int) ((word >>> 22) & 2097151L);
            out[i + 23] = (int) ((word >>> 43) & 2097151L);
            word = longAt(in, at + 63);
            out[i + 24] = (int) ((word >>> 0) & 2097151L);
            out[i + 25] = (int) ((word >>> 21) & 2097151L);
            out[i + 26] = (int) ((word >>> 42) & 2097151L);
            word = longAt(in, at + 70);
            out[i + 27] = (int) ((word >>> 7) & 2097151L);
            out[i + 28] = (int) ((word >>> 28) & 2097151L);
            word = longAt(in, at + 76);
            out[i + 29] = (int) ((word >>> 1) & 2097151L);
            out[i + 30] = (int) ((word >>> 22) & 2097151L);
            out[i + 31] = (int) ((word >>> 43) & 2097151L);
        }
    }

    private static void unpack22(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 88;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 4194303L);
            out[i + 1] = (int) ((word >>> 22) & 4194303L);
            word = longAt(in, at + 5);
            out[i + 2] = (int) ((word >>> 4) & 4194303L);
            out[i + 3] = (int) ((word >>> 26) & 4194303L);
            word = longAt(in, at + 11);
            out[i + 4] = (int) ((word >>> 0) & 4194303L);
            out[i + 5] = (int) ((word >>> 22) & 4194303L);
            word = longAt(in, at + 16);
            out[i + 6] = (int) ((word >>> 4) & 4194303L);
            out[i + 7] = (int) ((word >>> 26) & 4194303L);
            word = longAt(in, at + 22);
            out[i + 8] = (int) ((word >>> 0) & 4194303L);
            out[i + 9] = (int) ((word >>> 22) & 4194303L);
            word = longAt(in, at + 27);
            out[i + 10] = (int) ((word >>> 4) & 4194303L);
            out[i + 11] = (int) ((word >>> 26) & 4194303L);
            word = longAt(in, at + 33);
            out[i + 12] = (int) ((word >>> 0) & 4194303L);
            out[i + 13] = (int) ((word >>> 22) & 4194303L);
            word = longAt(in, at + 38);
            out[i + 14] = (int) ((word >>> 4) & 4194303L);
            out[i + 15] = (int) ((word >>> 26) & 4194303L);
            word = longAt(in, at + 44);
            out[i + 16] = (int) ((word >>> 0) & 4194303L);
            out[i + 17] = (int) ((word >>> 22) & 4194303L);
            word = longAt(in, at + 49);
            out[i + 18] = (int) ((word >>> 4) & 4194303L);
            out[i + 19] = (int) ((word >>> 26) & 4194303L);
            word = longAt(in, at + 55);
            out[i + 20] = (int) ((word >>> 0) & 4194303L);
            out[i + 21] = (int) ((word >>> 22) & 4194303L);
            word = longAt(in, at + 60);
            out[i + 22] = (int) ((word >>> 4) & 4194303L);
            out[i + 23] = (int) ((word >>> 26) & 4194303L);
            word = longAt(in, at + 66);
            out[i + 24] = (int) ((word >>> 0) & 4194303L);
            out[i + 25] = (int) ((word >>> 22) & 4194303L);
            word = longAt(in, at + 71);
            out[i + 26] = (int) ((word >>> 4) & 4194303L);
            out[i + 27] = (int) ((word >>> 26) & 4194303L);
            word = longAt(in, at + 77);
            out[i + 28] = (int) ((word >>> 0) & 4194303L);
            out[i + 29] = (int) ((word >>> 22) & 4194303L);
            word = longAt(in, at + 82);
            out[i + 30] = (int) ((word >>> 4) & 4194303L);
            out[i + 31] = (int) ((word >>> 26) & 4194303L);
        }
    }

    private static void unpack23(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 92;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 8388607L);
            out[i + 1] = (int) ((word >>> 23) & 8388607L);
            word = longAt(in, at + 5);
            out[i + 2] = (int) ((word >>> 6) & 8388607L);
            out[i + 3] = (int) ((word >>> 29) & 8388607L);
            word = longAt(in, at + 11);
            out[i + 4] = (int) ((word >>> 4) & 8388607L);
            out[i + 5] = (int) ((word >>> 27) & 8388607L);
            word = longAt(in, at + 17);
            out[i + 6] = (int) ((word >>> 2) & 8388607L);
            out[i + 7] = (int) ((word >>> 25) & 8388607L);
            word = longAt(in, at + 23);
            out[i + 8] = (int) ((word >>> 0) & 8388607L);
            out[i + 9] = (int) ((word >>> 23) & 8388607L);
            word = longAt(in, at + 28);
            out[i + 10] = (int) ((word >>> 6) & 8388607L);
            out[i + 11] = (int) ((word >>> 29) & 8388607L);
            word = longAt(in, at + 34);
            out[i + 12] = (int) ((word >>> 4) & 8388607L);
            out[i + 13] = (int) ((word >>> 27) & 8388607L);
            word = longAt(in, at + 40);
            out[i + 14] = (int) ((word >>> 2) & 8388607L);
            out[i + 15] = (int) ((word >>> 25) & 8388607L);
            word = longAt(in, at + 46);
            out[i + 16] = (int) ((word >>> 0) & 8388607L);
            out[i + 17] = (int) ((word >>> 23) & 8388607L);
            word = longAt(in, at + 51);
            out[i + 18] = (int) ((word >>> 6) & 8388607L);
            out[i + 19] = (int) ((word >>> 29) & 8388607L);
            word = longAt(in, at + 57);
            out[i + 20] = (int) ((word >>> 4) & 8388607L);
            out[i + 21] = (int) ((word >>> 27) & 8388607L);
            word = longAt(in, at + 63);
            out[i + 22] = (int) ((word >>> 2) & 8388607L);
            out[i + 23] = (int) ((word >>> 25) & 8388607L);
            word = longAt(in, at + 69);
            out[i + 24] = (int) ((word >>> 0) & 8388607L);
            out[i + 25] = (int) ((word >>> 23) & 8388607L);
            word = longAt(in, at + 74);
            out[i + 26] = (int) ((word >>> 6) & 8388607L);
            out[i + 27] = (int) ((word >>> 29) & 8388607L);
            word = longAt(in, at + 80);
            out[i + 28] = (int) ((word >>> 4) & 8388607L);
            out[i + 29] = (int) ((word >>> 27) & 8388607L);
            word = longAt(in, at + 86);
            out[i + 30] = (int) ((word >>> 2) & 8388607L);
            out[i + 31] = (int) ((word >>> 25) & 8388607L);
        }
    }

    private static void unpack24(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 96;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 16777215L);
            out[i + 1] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 6);
            out[i + 2] = (int) ((word >>> 0) & 16777215L);
            out[i + 3] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 12);
            out[i + 4] = (int) ((word >>> 0) & 16777215L);
            out[i + 5] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 18);
            out[i + 6] = (int) ((word >>> 0) & 16777215L);
            out[i + 7] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 24);
            out[i + 8] = (int) ((word >>> 0) & 16777215L);
            out[i + 9] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 30);
            out[i + 10] = (int) ((word >>> 0) & 16777215L);
            out[i + 11] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 36);
            out[i + 12] = (int) ((word >>> 0) & 16777215L);
            out[i + 13] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 42);
            out[i + 14] = (int) ((word >>> 0) & 16777215L);
            out[i + 15] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 48);
            out[i + 16] = (int) ((word >>> 0) & 16777215L);
            out[i + 17] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 54);
            out[i + 18] = (int) ((word >>> 0) & 16777215L);
            out[i + 19] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 60);
            out[i + 20] = (int) ((word >>> 0) & 16777215L);
            out[i + 21] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 66);
            out[i + 22] = (int) ((word >>> 0) & 16777215L);
            out[i + 23] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 72);
            out[i + 24] = (int) ((word >>> 0) & 16777215L);
            out[i + 25] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 78);
            out[i + 26] = (int) ((word >>> 0) & 16777215L);
            out[i + 27] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 84);
            out[i + 28] = (int) ((word >>> 0) & 16777215L);
            out[i + 29] = (int) ((word >>> 24) & 16777215L);
            word = longAt(in, at + 90);
            out[i + 30] = (int) ((word >>> 0) & 16777215L);
            out[i + 31] = (int) ((word >>> 24) & 16777215L);
        }
    }

    private static void unpack25(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 100;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 33554431L);
            out[i + 1] = (int) ((word >>> 25) & 33554431L);
            word = longAt(in, at + 6);
            out[i + 2] = (int) ((word >>> 2) & 33554431L);
            out[i + 3] = (int) ((word >>> 27) & 33554431L);
            word = longAt(in, at + 12);
            out[i + 4] = (int) ((word >>> 4) & 33554431L);
            out[i + 5] = (int) ((word >>> 29) & 33554431L);
            word = longAt(in, at + 18);
            out[i + 6] = (int) ((word >>> 6) & 33554431L);
            out[i + 7] = (int) ((word >>> 31) & 33554431L);
            word = longAt(in, at + 25);
            out[i + 8] = (int) ((word >>> 0) & 33554431L);
            out[i + 9] = (int) ((word >>> 25) & 33554431L);
            word = longAt(in, at + 31);
            out[i + 10] = (int) ((word >>> 2) & 33554431L);
            out[i + 11] = (int) ((word >>> 27) & 33554431L);
            word = longAt(in, at + 37);
            out[i + 12] = (int) ((word >>> 4) & 33554431L);
            out[i + 13] = (int) ((word >>> 29) & 33554431L);
            word = longAt(in, at + 43);
            out[i + 14] = (int) ((word >>> 6) & 33554431L);
            out[i + 15] = (int) ((word >>> 31) & 33554431L);
            word = longAt(in, at + 50);
            out[i + 16] = (int) ((word >>> 0) & 33554431L);
            out[i + 17] = (int) ((word >>> 25) & 33554431L);
            word = longAt(in, at + 56);
            out[i + 18] = (int) ((word >>> 2) & 33554431L);
            out[i + 19] = (int) ((word >>> 27) & 33554431L);
            word = longAt(in, at + 62);
            out[i + 20] = (int) ((word >>> 4) & 33554431L);
            out[i + 21] = (int) ((word >>> 29) & 33554431L);
            word = longAt(in, at + 68);
            out[i + 22] = (int) ((word >>> 6) & 33554431L);
            out[i + 23] = (int) ((word >>> 31) & 33554431L);
            word = longAt(in, at + 75);
            out[i + 24] = (int) ((word >>> 0) & 33554431L);
            out[i + 25] = (int) ((word >>> 25) & 33554431L);
            word = longAt(in, at + 81);
            out[i + 26] = (int) ((word >>> 2) & 33554431L);
            out[i + 27] = (int) ((word >>> 27) & 33554431L);
            word = longAt(in, at + 87);
            out[i + 28] = (int) ((word >>> 4) & 33554431L);
            out[i + 29] = (int) ((word >>> 29) & 33554431L);
            word = longAt(in, at + 93);
            out[i + 30] = (int) ((word >>> 6) & 33554431L);
            out[i + 31] = (int) ((word >>> 31) & 33554431L);
        }
    }

    private static void unpack26(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 104;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 67108863L);
            out[i + 1] = (int) ((word >>> 26) & 67108863L);
            word = longAt(in, at + 6);
            out[i + 2] = (int) ((word >>> 4) & 67108863L);
            out[i + 3] = (int) ((word >>> 30) & 67108863L);
            word = longAt(in, at + 13);
            out[i + 4] = (int) ((word >>> 0) & 67108863L);
            out[i + 5] = (int) ((word >>> 26) & 67108863L);
            word = longAt(in, at + 19);
            out[i + 6] = (int) ((word >>> 4) & 67108863L);
            out[i + 7] = (int) ((word >>> 30) & 67108863L);
            word = longAt(in, at + 26);
            out[i + 8] = (int) ((word >>> 0) & 67108863L);
            out[i + 9] = (int) ((word >>> 26) & 67108863L);
            word = longAt(in, at + 32);
            out[i + 10] = (int) ((word >>> 4) & 67108863L);
            out[i + 11] = (int) ((word >>> 30) & 67108863L);
            word = longAt(in, at + 39);
            out[i + 12] = (int) ((word >>> 0) & 67108863L);
            out[i + 13] = (int) ((word >>> 26) & 67108863L);
            word = longAt(in, at + 45);
            out[i + 14] = (int) ((word >>> 4) & 67108863L);
            out[i + 15] = (int) ((word >>> 30) & 67108863L);
            word = longAt(in, at + 52);
            out[i + 16] = (int) ((word >>> 0) & 67108863L);
            out[i + 17] = (int) ((word >>> 26) & 67108863L);
            word = longAt(in, at + 58);
            out[i + 18] = (int) ((word >>> 4) & 67108863L);
            out[i + 19] = (int) ((word >>> 30) & 67108863L);
            word = longAt(in, at + 65);
            out[i + 20] = (int) ((word >>> 0) & 67108863L);
            out[i + 21] = (int) ((word >>> 26) & 67108863L);
            word = longAt(in, at + 71);
            out[i + 22] = (int) ((word >>> 4) & 67108863L);
            out[i + 23] = (int) ((word >>> 30) & 67108863L);
            word = longAt(in, at + 78);
            out[i + 24] = (int) ((word >>> 0) & 67108863L);
            out[i + 25] = (int) ((word >>> 26) & 67108863L);
            word = longAt(in, at + 84);
            out[i + 26] = (int) ((word >>> 4) & 67108863L);
            out[i + 27] = (int) ((word >>> 30) & 67108863L);
            word = longAt(in, at + 91);
            out[i + 28] = (int) ((word >>> 0) & 67108863L);
            out[i + 29] = (int) ((word >>> 26) & 67108863L);
            word = longAt(in, at + 97);
            out[i + 30] = (int) ((word >>> 4) & 67108863L);
            out[i + 31] = (int) ((word >>> 30) & 67108863L);
        }
    }

    private static void unpack27(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 108;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 134217727L);
            out[i + 1] = (int) ((word >>> 27) & 134217727L);
            word = longAt(in, at + 6);
            out[i + 2] = (int) ((word >>> 6) & 134217727L);
            out[i + 3] = (int) ((word >>> 33) & 134217727L);
            word = longAt(in, at + 13);
            out[i + 4] = (int) ((word >>> 4) & 134217727L);
            out[i + 5] = (int) ((word >>> 31) & 134217727L);
            word = longAt(in, at + 20);
            out[i + 6] = (int) ((word >>> 2) & 134217727L);
            out[i + 7] = (int) ((word >>> 29) & 134217727L);
            word = longAt(in, at + 27);
            out[i + 8] = (int) ((word >>> 0) & 134217727L);
            out[i + 9] = (int) ((word >>> 27) & 134217727L);
            word = longAt(in, at + 33);
            out[i + 10] = (int) ((word >>> 6) & 134217727L);
            out[i + 11] = (int) ((word >>> 33) & 134217727L);
            word = longAt(in, at + 40);
            out[i + 12] = (int) ((word >>> 4) & 134217727L);
            out[i + 13] = (int) ((word >>> 31) & 134217727L);
            word = longAt(in, at + 47);
            out[i + 14] = (int) ((word >>> 2) & 134217727L);
            out[i + 15] = (int) ((word >>> 29) & 134217727L);
            word = longAt(in, at + 54);
            out[i + 16] = (int) ((word >>> 0) & 134217727L);
            out[i + 17] = (int) ((word >>> 27) & 134217727L);
            word = longAt(in, at + 60);
            out[i + 18] = (int) ((word >>> 6) & 134217727L);
            out[i + 19] = (int) ((word >>> 33) & 134217727L);
            word = longAt(in, at + 67);
            out[i + 20] = (int) ((word >>> 4) & 134217727L);
            out[i + 21] = (int) ((word >>> 31) & 134217727L);
            word = longAt(in, at + 74);
            out[i + 22] = (int) ((word >>> 2) & 134217727L);
            out[i + 23] = (int) ((word >>> 29) & 134217727L);
            word = longAt(in, at + 81);
            out[i + 24] = (int) ((word >>> 0) & 134217727L);
            out[i + 25] = (int) ((word >>> 27) & 134217727L);
            word = longAt(in, at + 87);
            out[i + 26] = (int) ((word >>> 6) & 134217727L);
            out[i + 27] = (int) ((word >>> 33) & 134217727L);
            word = longAt(in, at + 94);
            out[i + 28] = (int) ((word >>> 4) & 134217727L);
            out[i + 29] = (int) ((word >>> 31) & 134217727L);
            word = longAt(in, at + 101);
            out[i + 30] = (int) ((word >>> 2) & 134217727L);
            out[i + 31] = (int) ((word >>> 29) & 134217727L);
        }
    }

    private static void unpack28(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 112;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 268435455L);
            out[i + 1] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 7);
            out[i + 2] = (int) ((word >>> 0) & 268435455L);
            out[i + 3] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 14);
            out[i + 4] = (int) ((word >>> 0) & 268435455L);
            out[i + 5] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 21);
            out[i + 6] = (int) ((word >>> 0) & 268435455L);
            out[i + 7] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 28);
            out[i + 8] = (int) ((word >>> 0) & 268435455L);
            out[i + 9] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 35);
            out[i + 10] = (int) ((word >>> 0) & 268435455L);
            out[i + 11] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 42);
            out[i + 12] = (int) ((word >>> 0) & 268435455L);
            out[i + 13] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 49);
            out[i + 14] = (int) ((word >>> 0) & 268435455L);
            out[i + 15] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 56);
            out[i + 16] = (int) ((word >>> 0) & 268435455L);
            out[i + 17] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 63);
            out[i + 18] = (int) ((word >>> 0) & 268435455L);
            out[i + 19] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 70);
            out[i + 20] = (int) ((word >>> 0) & 268435455L);
            out[i + 21] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 77);
            out[i + 22] = (int) ((word >>> 0) & 268435455L);
            out[i + 23] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 84);
            out[i + 24] = (int) ((word >>> 0) & 268435455L);
            out[i + 25] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 91);
            out[i + 26] = (int) ((word >>> 0) & 268435455L);
            out[i + 27] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 98);
            out[i + 28] = (int) ((word >>> 0) & 268435455L);
            out[i + 29] = (int) ((word >>> 28) & 268435455L);
            word = longAt(in, at + 105);
            out[i + 30] = (int) ((word >>> 0) & 268435455L);
            out[i + 31] = (int) ((word >>> 28) & 268435455L);
        }
    }

    private static void unpack29(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 116;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 536870911L);
            out[i + 1] = (int) ((word >>> 29) & 536870911L);
            word = longAt(in, at + 7);
            out[i + 2] = (int) ((word >>> 2) & 536870911L);
            out[i + 3] = (int) ((word >>> 31) & 536870911L);
            word = longAt(in, at + 14);
            out[i + 4] = (int) ((word >>> 4) & 536870911L);
            out[i + 5] = (int) ((word >>> 33) & 536870911L);
            word = longAt(in, at + 21);
            out[i + 6] = (int) ((word >>> 6) & 536870911L);
            out[i + 7] = (int) ((word >>> 35) & 536870911L);
            word = longAt(in, at + 29);
            out[i + 8] = (int) ((word >>> 0) & 536870911L);
            out[i + 9] = (int) ((word >>> 29) & 536870911L);
            word = longAt(in, at + 36);
            out[i + 10] = (int) ((word >>> 2) & 536870911L);
            out[i + 11] = (int) ((word >>> 31) & 536870911L);
            word = longAt(in, at + 43);
            out[i + 12] = (int) ((word >>> 4) & 536870911L);
            out[i + 13] = (int) ((word >>> 33) & 536870911L);
            word = longAt(in, at + 50);
            out[i + 14] = (int) ((word >>> 6) & 536870911L);
            out[i + 15] = (int) ((word >>> 35) & 536870911L);
            word = longAt(in, at + 58);
            out[i + 16] = (int) ((word >>> 0) & 536870911L);
            out[i + 17] = (int) ((word >>> 29) & 536870911L);
            word = longAt(in, at + 65);
            out[i + 18] = (int) ((word >>> 2) & 536870911L);
            out[i + 19] = (int) ((word >>> 31) & 536870911L);
            word = longAt(in, at + 72);
            out[i + 20] = (int) ((word >>> 4) & 536870911L);
            out[i + 21] = (int) ((word >>> 33) & 536870911L);
            word = longAt(in, at + 79);
            out[i + 22] = (int) ((word >>> 6) & 536870911L);
            out[i + 23] = (int) ((word >>> 35) & 536870911L);
            word = longAt(in, at + 87);
            out[i + 24] = (int) ((word >>> 0) & 536870911L);
            out[i + 25] = (int) ((word >>> 29) & 536870911L);
            word = longAt(in, at + 94);
            out[i + 26] = (int) ((word >>> 2) & 536870911L);
            out[i + 27] = (int) ((word >>> 31) & 536870911L);
            word = longAt(in, at + 101);
            out[i + 28] = (int) ((word >>> 4) & 536870911L);
            out[i + 29] = (int) ((word >>> 33) & 536870911L);
            word = longAt(in, at + 108);
            out[i + 30] = (int) ((word >>> 6) & 536870911L);
            out[i + 31] = (int) ((word >>> 35) & 536870911L);
        }
    }

    private static void unpack30(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 120;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 1073741823L);
            out[i + 1] = (int) ((word >>> 30) & 1073741823L);
            word = longAt(in, at + 7);
            out[i + 2] = (int) ((word >>> 4) & 1073741823L);
            out[i + 3] = (int) ((word >>> 34) & 1073741823L);
            word = longAt(in, at + 15);
            out[i + 4] = (int) ((word >>> 0) & 1073741823L);
            out[i + 5] = (int) ((word >>> 30) & 1073741823L);
            word = longAt(in, at + 22);
            out[i + 6] = (int) ((word >>> 4) & 1073741823L);
            out[i + 7] = (int) ((word >>> 34) & 1073741823L);
            word = longAt(in, at + 30);
            out[i + 8] = (int) ((word >>> 0) & 1073741823L);
            out[i + 9] = (int) ((word >>> 30) & 1073741823L);
            word = longAt(in, at + 37);
            out[i + 10] = (int) ((word >>> 4) & 1073741823L);
            out[i + 11] = (int) ((word >>> 34) & 1073741823L);
            word = longAt(in, at + 45);
            out[i + 12] = (int) ((word >>> 0) & 1073741823L);
            out[i + 13] = (int) ((word >>> 30) & 1073741823L);
            word = longAt(in, at + 52);
            out[i + 14] = (int) ((word >>> 4) & 1073741823L);
            out[i + 15] = (int) ((word >>> 34) & 1073741823L);
            word = longAt(in, at + 60);
            out[i + 16] = (int) ((word >>> 0) & 1073741823L);
            out[i + 17] = (int) ((word >>> 30) & 1073741823L);
            word = longAt(in, at + 67);
            out[i + 18] = (int) ((word >>> 4) & 1073741823L);
            out[i + 19] = (int) ((word >>> 34) & 1073741823L);
            word = longAt(in, at + 75);
            out[i + 20] = (int) ((word >>> 0) & 1073741823L);
            out[i + 21] = (int) ((word >>> 30) & 1073741823L);
            word = longAt(in, at + 82);
            out[i + 22] = (int) ((word >>> 4) & 1073741823L);
            out[i + 23] = (int) ((word >>> 34) & 1073741823L);
            word = longAt(in, at + 90);
            out[i + 24] = (int) ((word >>> 0) & 1073741823L);
            out[i + 25] = (int) ((word >>> 30) & 1073741823L);
            word = longAt(in, at + 97);
            out[i + 26] = (int) ((word >>> 4) & 1073741823L);
            out[i + 27] = (int) ((word >>> 34) & 1073741823L);
            word = longAt(in, at + 105);
            out[i + 28] = (int) ((word >>> 0) & 1073741823L);
            out[i + 29] = (int) ((word >>> 30) & 1073741823L);
            word = longAt(in, at + 112);
            out[i + 30] = (int) ((word >>> 4) & 1073741823L);
            out[i + 31] = (int) ((word >>> 34) & 1073741823L);
        }
    }

    private static void unpack31(byte[] in, int start, int count, int[] out) {
        for (int group = 0; group < count >> 5; group++) {
            int i = group * 32;
            int at = start + group * 124;
            long word = longAt(in, at + 0);
            out[i + 0] = (int) ((word >>> 0) & 2147483647L);
            out[i + 1] = (int) ((word >>> 31) & 2147483647L);
            word = longAt(in, at + 7);
            out[i + 2] = (int) ((word >>> 6) & 2147483647L);
            word = longAt(in, at + 11);
            out[i + 3] = (int) ((word >>> 5) & 2147483647L);
            word = longAt(in, at + 15);
            out[i + 4] = (int) ((word >>> 4) & 2147483647L);
            word = longAt(in, at + 19);
            out[i + 5] = (int) ((word >>> 3) & 2147483647L);
            word = longAt(in, at + 23);
            out[i + 6] = (int) ((word >>> 2) & 2147483647L);
            out[i + 7] = (int) ((word >>> 33) & 2147483647L);
            word = longAt(in, at + 31);
            out[i + 8] = (int) ((word >>> 0) & 2147483647L);
            out[i + 9] = (int) ((word >>> 31) & 2147483647L);
            word = longAt(in, at + 38);
            out[i + 10] = (int) ((word >>> 6) & 2147483647L);
            word = longAt(in, at + 42);
            out[i + 11] = (int) ((word >>> 5) & 2147483647L);
            word = longAt(in, at + 46);
            out[i + 12] = (int) ((word >>> 4) & 2147483647L);
            word = longAt(in, at + 50);
            out[i + 13] = (int) ((word >>> 3) & 2147483647L);
            word = longAt(in, at + 54);
            out[i + 14] = (int) ((word >>> 2) & 2147483647L);
            out[i + 15] = (int) ((word >>> 33) & 2147483647L);
            word = longAt(in, at + 62);
            out[i + 16] = (int) ((word >>> 0) & 2147483647L);
            out[i + 17] = (int) ((word >>> 31) & 2147483647L);
            word = longAt(in, at + 69);
            out[i + 18] = (int) ((word >>> 6) & 2147483647L);
            word = longAt(in, at + 73);
            out[i + 19] = (int) ((word >>> 5) & 2147483647L);
            word = longAt(in, at + 77);
            out[i + 20] = (int) ((word >>> 4) & 2147483647L);
            word = longAt(in, at + 81);
            out[i + 21] = (int) ((word >>> 3) & 2147483647L);
            word = longAt(in, at + 85);
            out[i + 22] = (int) ((word >>> 2) & 2147483647L);
            out[i + 23] = (int) ((word >>> 33) & 2147483647L);
            word = longAt(in, at + 93);
            out[i + 24] = (int) ((word >>> 0) & 2147483647L);
            out[i + 25] = (int) ((word >>> 31) & 2147483647L);
            word = longAt(in, at + 100);
            out[i + 26] = (int) ((word >>> 6) & 2147483647L);
            word = longAt(in, at + 104);
            out[i + 27] = (int) ((word >>> 5) & 2147483647L);
            word = longAt(in, at + 108);
            out[i + 28] = (int) ((word >>> 4) & 2147483647L);
            word = longAt(in, at + 112);
            out[i + 29] = (int) ((word >>> 3) & 2147483647L);
            word = longAt(in, at + 116);
            out[i + 30] = (int) ((word >>> 2) & 2147483647L);
            out[i + 31] = (int) ((word >>> 33) & 2147483647L);
        }
    }
}
