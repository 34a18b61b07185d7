package io.staffa.format.internal.encoding.packed;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Writes the unpacking kernels. From the {@code format} folder:
 * {@code java src/test/java/io/staffa/format/internal/encoding/packed/KernelGenerator.java}.
 */
final class KernelGenerator {
    static final Path FOLDER = Path.of("src/main/java/io/staffa/format/internal/encoding/packed");
    static final List<Target> TARGETS = List.of(
            new Target("IntKernels", "int", 31, List.of(), "(int) (%s)"),
            new Target("LongKernels", "long", 32, List.of("base"), "base + (%s)"),
            new Target("ScaledKernels", "long", 16, List.of("base", "scale"), "base + (%s) * scale"));

    private static final int GROUP = 32;

    /** A class of kernels, which store {@code formula} of each field and the long {@code inputs}. */
    record Target(String name, String type, int widest, List<String> inputs, String formula) {
        Path path() {
            return FOLDER.resolve(name + ".java");
        }

        String eachInput(String prefix) {
            return inputs.stream().map(input -> prefix + input + ", ").collect(Collectors.joining());
        }
    }

    private KernelGenerator() {}

    public static void main(String[] arguments) throws IOException {
        for (Target target : TARGETS) {
            Files.writeString(target.path(), source(target));
        }
    }

    static String source(Target target) {
        String parameters = "byte[] in, int start, int count, " + target.eachInput("long ") + target.type + "[] out";
        StringBuilder code = new StringBuilder();
        code.append("""
                package io.staffa.format.internal.encoding.packed;

                import static io.staffa.format.internal.bytes.Bytes.longAt;

                import javax.annotation.processing.Generated;

                /**
                 * Unpacks 32 fields an iteration, with one method per width so that every shift is a constant. Do not
                 * edit.
                 */
                @Generated("io.staffa.format.internal.encoding.packed.KernelGenerator")
                final class %s {
                    private %s() {}

                    /**
                     * Unpacks as many whole groups as there are, if the width has a kernel, and returns how many
                     * fields.
                     */
                    static int unpack(int width, %s) {
                        int whole = count & -32;
                        switch (width) {
                """.formatted(target.name, target.name, parameters));
        for (int width = 1; width <= target.widest; width++) {
            code.append("            case " + width + " -> unpack" + width + "(in, start, whole, "
                    + target.eachInput("") + "out);\n");
        }
        code.append("            default -> whole = 0;\n        }\n        return whole;\n    }\n");
        for (int width = 1; width <= target.widest; width++) {
            code.append("\n    private static void unpack" + width + "(" + parameters + ") {\n");
            // Both positions are multiples of the one counter, which lets the JIT drop their bounds checks.
            code.append("        for (int group = 0; group < count >> 5; group++) {\n");
            code.append("            int i = group * 32;\n");
            code.append("            int at = start + group * " + width * GROUP / 8 + ";\n");
            appendGroup(code, target, width);
            code.append("        }\n    }\n");
        }
        return code.append("}\n").toString();
    }

    private static void appendGroup(StringBuilder code, Target target, int width) {
        int loaded = -1;
        for (int field = 0; field < GROUP; field++) {
            int bit = field * width;
            if (loaded < 0 || bit + width > loaded * 8 + Long.SIZE) {
                code.append(
                        "            " + (loaded < 0 ? "long " : "") + "word = longAt(in, at + " + bit / 8 + ");\n");
                loaded = bit / 8;
            }
            String value = "(word >>> " + (bit - loaded * 8) + ") & " + ((1L << width) - 1) + "L";
            code.append("            out[i + " + field + "] = " + target.formula.replace("%s", value) + ";\n");
        }
    }
}
