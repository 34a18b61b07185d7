import java.io.File;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Checks that the classes on the class path still offer all that a module's released-api.txt lists, or writes that
 * file anew. Arguments: {@code check} or {@code record}, and the module's folder. See docs/testing.md.
 */
public final class ReleasedApi {
    private static final String INDENT = "  ";

    public static void main(String[] arguments) throws IOException, ClassNotFoundException {
        Path module = Path.of(arguments[1]);
        Path listing = module.resolve("released-api.txt");
        if (arguments[0].equals("record")) {
            Files.writeString(listing, String.join("\n", list(module.resolve("target/classes"))) + "\n");
            return;
        }
        List<String> lost = lost(Files.readAllLines(listing));
        if (!lost.isEmpty()) {
            System.err.println("Programs may rely on these parts of " + listing + ", which are gone or changed:");
            lost.forEach(line -> System.err.println(INDENT + line));
            System.exit(1);
        }
    }

    private static List<String> list(Path classes) throws IOException, ClassNotFoundException {
        List<String> names;
        try (Stream<Path> files = Files.walk(classes)) {
            names = files.map(file -> classes.relativize(file).toString().replace(File.separatorChar, '.'))
                    .filter(name -> name.endsWith(".class") && !isInternal(name))
                    .map(name -> name.substring(0, name.lastIndexOf('.')))
                    .sorted()
                    .toList();
        }
        List<String> lines = new ArrayList<>();
        for (String name : names) {
            Class<?> type = load(name);
            if (isVisible(type)) {
                lines.add(name);
                facts(type, false).forEach(fact -> lines.add(INDENT + fact));
            }
        }
        return lines;
    }

    private static List<String> lost(List<String> listing) {
        List<String> lost = new ArrayList<>();
        String name = "";
        Set<String> offered = Set.of();
        for (String line : listing) {
            if (!line.startsWith(INDENT)) {
                name = line;
                offered = offeredBy(name);
            } else if (!offered.contains(line.strip())) {
                lost.add(name + ": " + line.strip());
            }
        }
        return lost;
    }

    private static Set<String> offeredBy(String name) {
        try {
            Class<?> type = load(name);
            Set<String> facts = isVisible(type) ? facts(type, true) : new TreeSet<>();
            // A member that has gained a body, become public or stopped being final breaks no one.
            for (String fact : List.copyOf(facts)) {
                facts.add(fact.replaceFirst("^(public|protected) (static )?", "$1 $2final "));
                facts.add(fact.replaceFirst("^(public|protected) ", "$1 abstract "));
                facts.add(fact.replaceFirst("^public ", "protected "));
            }
            return facts;
        } catch (ClassNotFoundException e) {
            return Set.of();
        }
    }

    /** Inherited members need no line of their own, but count when one has moved up to a supertype. */
    private static Set<String> facts(Class<?> type, boolean inherited) {
        Set<String> facts = new TreeSet<>();
        facts.add(type.isInterface() ? "is an interface" : "is a class");
        if (!Modifier.isFinal(type.getModifiers()) && !type.isSealed()) {
            facts.add("can be extended");
        }
        if (!Modifier.isAbstract(type.getModifiers())) {
            facts.add("is concrete");
        }
        addSupertypes(type, facts);
        Stream.<Member[]>of(
                        type.getDeclaredConstructors(),
                        type.getDeclaredMethods(),
                        type.getDeclaredFields(),
                        type.getMethods(),
                        type.getFields())
                .flatMap(Arrays::stream)
                .filter(member -> (member.getModifiers() & (Modifier.PUBLIC | Modifier.PROTECTED)) != 0)
                .filter(member -> inherited || (member.getDeclaringClass() == type && !member.isSynthetic()))
                .forEach(member -> facts.add(signature(member)));
        return facts.stream()
                .filter(fact -> !isInternal(fact))
                .map(fact -> fact.replaceAll("\\b(java|io\\.staffa)(\\.[a-z]+)+\\.", ""))
                .collect(Collectors.toCollection(TreeSet::new));
    }

    private static void addSupertypes(Class<?> type, Set<String> facts) {
        Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .filter(parent -> parent != Object.class)
                .forEach(parent -> facts.add("is a " + parent.getTypeName()));
        Stream.concat(Stream.<Class<?>>ofNullable(type.getSuperclass()), Stream.of(type.getInterfaces()))
                .forEach(parent -> addSupertypes(parent, facts));
    }

    private static String signature(Member member) {
        int shown = Modifier.PUBLIC | Modifier.PROTECTED | Modifier.STATIC | Modifier.FINAL | Modifier.ABSTRACT;
        String modifiers = Modifier.toString(member.getModifiers() & shown) + " ";
        if (member instanceof Field field) {
            return modifiers + field.getGenericType().getTypeName() + " " + field.getName();
        }
        Executable code = (Executable) member;
        String name = code instanceof Constructor
                ? "new"
                : ((Method) code).getGenericReturnType().getTypeName() + " " + code.getName();
        String parameters = names(code.getGenericParameterTypes());
        String thrown = names(code.getGenericExceptionTypes());
        return modifiers + name + "(" + (code.isVarArgs() ? parameters.replaceFirst("\\[]$", "...") : parameters) + ")"
                + (thrown.isEmpty() ? "" : " throws " + thrown);
    }

    private static String names(Type[] types) {
        return Arrays.stream(types).map(Type::getTypeName).collect(Collectors.joining(", "));
    }

    private static boolean isVisible(Class<?> type) {
        return type == null || (Modifier.isPublic(type.getModifiers()) && isVisible(type.getEnclosingClass()));
    }

    private static boolean isInternal(String text) {
        return text.contains(".internal.");
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, ClassLoader.getSystemClassLoader());
    }
}
