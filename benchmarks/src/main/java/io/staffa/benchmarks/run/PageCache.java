package io.staffa.benchmarks.run;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;

/**
 * Puts every contender's file into the page cache in the same way, just before it is read. A file that was written
 * minutes ago, or in small pieces, can read at a third of the speed, whatever its format.
 */
public final class PageCache {
    private static final int PIECE_BYTES = 2 << 20;

    private PageCache() {}

    /** Replaces a file, or each in a folder, by a copy that is written in large pieces. */
    public static void refresh(Path path, Path scratchParent) throws IOException {
        try (Stream<Path> paths = Files.walk(path)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                refreshFile(file, scratchParent);
            }
        }
    }

    private static void refreshFile(Path file, Path scratchParent) throws IOException {
        try (ScratchFolder scratch = ScratchFolder.in(scratchParent)) {
            Path copy = scratch.path().resolve("copy");
            try (FileChannel in = FileChannel.open(file);
                    FileChannel out = FileChannel.open(copy, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                for (ByteBuffer piece = ByteBuffer.allocate(PIECE_BYTES); in.read(piece) >= 0; piece.clear()) {
                    for (piece.flip(); piece.hasRemaining(); ) {
                        out.write(piece);
                    }
                }
                // Otherwise it would be written back while the reads are timed.
                out.force(true);
            }
            Files.move(copy, file, StandardCopyOption.REPLACE_EXISTING);
        }
    }
}
