package io.staffa.tools.fuzz;

import io.staffa.format.StaffaException;
import io.staffa.testdata.Dice;
import java.io.ByteArrayOutputStream;
import java.util.List;
import java.util.function.Consumer;

/** A parser that takes the fuzzer's bytes as they are, starting from valid samples. */
record SampledTarget(List<byte[]> samples, Consumer<byte[]> parser) implements Target {
    @Override
    public byte[] draw(Dice dice) {
        byte[] input = dice.pick(samples);
        for (int edits = dice.below(3); edits > 0; edits--) {
            byte[] donor = dice.oneIn(3) ? dice.bytes(1) : dice.pick(samples);
            int from = dice.below(donor.length);
            int length = Math.min(dice.below(12), donor.length - from);
            int at = dice.below(input.length + 1);
            int resume = Math.min(input.length, at + dice.oneOf(0, length, dice.below(8)));
            ByteArrayOutputStream spliced = new ByteArrayOutputStream();
            spliced.write(input, 0, at);
            for (int copies = dice.oneIn(10) ? dice.below(300) : 1; copies > 0; copies--) {
                spliced.write(donor, from, length);
            }
            spliced.write(input, resume, input.length - resume);
            input = spliced.toByteArray();
        }
        return input;
    }

    @Override
    public boolean accepts(byte[] input) {
        try {
            parser.accept(input);
            return true;
        } catch (StaffaException e) {
            return false;
        }
    }
}
