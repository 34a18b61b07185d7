package io.staffa.tools.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.staffa.testdata.Dice;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * A file cut into its checksummed blocks, so that it can be edited and sealed again.
 *
 * <p>A fuzzer's input is a byte that chooses a file, then edits of five bytes: the block, two for the position in it,
 * the kind of edit and a value.
 */
final class Blocks {
    private static final int MAGIC_BYTES = 8;
    private static final int EDIT_BYTES = 5;

    private final byte[] magic;
    private final List<byte[]> contents = new ArrayList<>();

    /** Needs no parser: blocks fill the file, and each ends where the next four bytes are its checksum. */
    Blocks(byte[] file) {
        magic = Arrays.copyOf(file, MAGIC_BYTES);
        for (int start = MAGIC_BYTES, end; start < file.length - MAGIC_BYTES; start = end + Integer.BYTES) {
            end = endOfContent(file, start);
            contents.add(Arrays.copyOfRange(file, start, end));
        }
    }

    private static int endOfContent(byte[] file, int start) {
        ByteBuffer words = ByteBuffer.wrap(file).order(ByteOrder.LITTLE_ENDIAN);
        CRC32C checksum = new CRC32C();
        for (int end = start + 1; end < file.length - MAGIC_BYTES; end++) {
            checksum.update(file[end - 1]);
            if ((int) checksum.getValue() == words.getInt(end)) {
                return end;
            }
        }
        // An empty block is the last guess, as many others start with its checksum, which is zero.
        return start;
    }

    static byte[] draw(Dice dice) {
        byte[] input = dice.bytes(1 + EDIT_BYTES * dice.oneOf(1, 1, 1, 2, 3));
        for (int at = 1; at < input.length; at += EDIT_BYTES) {
            // The start of a block says how to read the rest.
            if (dice.oneIn(2)) {
                input[at + 1] = 0;
                input[at + 2] = (byte) dice.below(16);
            }
        }
        return input;
    }

    static <T> T choose(List<T> files, byte[] input) {
        return files.get(input.length == 0 ? 0 : (input[0] & 0xFF) % files.size());
    }

    /** Returns the file with the input's edits, and every checksum right. */
    byte[] edited(byte[] input) {
        List<byte[]> blocks = new ArrayList<>(contents);
        int footer = blocks.size() - 2;
        ByteBuffer edits = ByteBuffer.wrap(input).position(Math.min(1, input.length));
        while (edits.remaining() >= EDIT_BYTES) {
            // The footer is the most varied block, so it gets an eighth of the edits.
            int choice = edits.get() & 0xFF;
            int block = choice < 32 ? footer : (choice - 32) % blocks.size();
            byte[] before = blocks.get(block);
            byte[] room = before.length == 0 ? new byte[1] : before;
            byte[] after = edit(room, edits.getChar() % room.length, edits.get() & 7, edits.get());
            // Nothing points past the footer, so it alone can grow.
            blocks.set(block, block == footer ? after : Arrays.copyOf(after, before.length));
        }
        return sealed(blocks);
    }

    /** Returns bytes that are no file with the input's edits. The byte that would choose a block chooses a stretch. */
    static byte[] editedValue(byte[] value, byte[] input) {
        byte[] bytes = value;
        ByteBuffer edits = ByteBuffer.wrap(input).position(Math.min(1, input.length));
        while (edits.remaining() >= EDIT_BYTES) {
            int stretch = (edits.get() & 0xFF) * bytes.length / 256;
            bytes = edit(bytes, (stretch + edits.getChar()) % bytes.length, edits.get() & 7, edits.get());
        }
        return bytes;
    }

    /** Returns the file with some bytes replaced wherever they occur, and every checksum right. */
    byte[] replacing(byte[] old, byte[] replacement) {
        return sealed(contents.stream()
                .map(block -> new String(block, ISO_8859_1)
                        .replace(new String(old, ISO_8859_1), new String(replacement, ISO_8859_1))
                        .getBytes(ISO_8859_1))
                .toList());
    }

    private static byte[] edit(byte[] block, int at, int kind, byte value) {
        byte[] replacement = switch (kind) {
            case 0 -> new byte[] {value};
            case 1 -> new byte[] {(byte) (value & 7)};
            case 2 -> new byte[] {(byte) (block[at] ^ (1 << (value & 7)))};
            case 3 -> new byte[] {(byte) (block[at] + value % 4)};
            case 4 -> new byte[] {value, block[at]};
            default -> varint((1L << value) - (value >> 6));
        };
        // The last two kinds overwrite what follows, so the lengths around them stay true.
        int replaced = kind >= 6 ? Math.min(replacement.length, block.length - at) : 1;
        return ByteBuffer.allocate(block.length - replaced + replacement.length)
                .put(block, 0, at)
                .put(replacement)
                .put(block, at + replaced, block.length - at - replaced)
                .array();
    }

    private static byte[] varint(long number) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        long rest = number;
        for (; (rest >>> 7) != 0; rest >>>= 7) {
            out.write((int) rest | 0x80);
        }
        out.write((int) rest);
        return out.toByteArray();
    }

    private byte[] sealed(List<byte[]> edited) {
        List<byte[]> blocks = new ArrayList<>(edited);
        int footer = blocks.size() - 2;
        int growth = blocks.get(footer).length - contents.get(footer).length;
        ByteBuffer trailer = ByteBuffer.wrap(blocks.get(footer + 1).clone()).order(ByteOrder.LITTLE_ENDIAN);
        blocks.set(footer + 1, trailer.putInt(0, trailer.getInt(0) + growth).array());
        int bytes =
                blocks.stream().mapToInt(block -> block.length + Integer.BYTES).sum();
        ByteBuffer file = ByteBuffer.allocate(bytes + 2 * MAGIC_BYTES).order(ByteOrder.LITTLE_ENDIAN);
        file.put(magic);
        for (byte[] block : blocks) {
            CRC32C checksum = new CRC32C();
            checksum.update(block);
            file.put(block).putInt((int) checksum.getValue());
        }
        return file.put(magic).array();
    }
}
