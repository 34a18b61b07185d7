package io.staffa.tools.fuzz;

import io.staffa.testdata.Dice;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** A parser under test. Any input must end in an answer or in the parser's own kind of error. */
interface Target {
    /** Returns an input that is nearly valid. */
    byte[] draw(Dice dice);

    /** Returns normally if the input was answered or properly refused, and says whether it was answered. */
    boolean accepts(byte[] input);

    /** Saves what the parser saw, in a form that outlives changes to the seeds. */
    default void save(byte[] input, Path place) throws IOException {
        Files.write(place, input);
    }

    /** Does what {@link #accepts} does, with what was saved. */
    default boolean acceptsSaved(Path place) throws IOException {
        return accepts(Files.readAllBytes(place));
    }
}
