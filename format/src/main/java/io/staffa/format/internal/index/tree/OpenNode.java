package io.staffa.format.internal.index.tree;

import io.staffa.format.internal.io.Extent;
import io.staffa.format.internal.stream.ReadContext;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A {@link Node} whose children load on demand and are cached. */
public interface OpenNode<N extends OpenNode<N>> {
    /** More children of one level than this are left to be read one by one. */
    int MOST_FORESEEN = 1024;

    Node node();

    default boolean hasLeaves() {
        return node().height() == 1;
    }

    N inner(int child);

    /** Returns what a visit to a child would read, or null if that is all cached. */
    @Nullable
    Extent missing(int child);

    /** On remote storage, asks for all that a walk is going to visit, with one wait for each level. */
    static <N extends OpenNode<N>> void foresee(
            N root, BiPredicate<N, Integer> isVisited, long most, ReadContext context) {
        record Child<N>(N parent, int number) {}
        for (List<N> level = context.source().isRemote() ? List.of(root) : List.of(); !level.isEmpty(); ) {
            List<Child<N>> children = level.stream()
                    .flatMap(parent -> IntStream.range(0, parent.node().size())
                            .filter(child -> isVisited.test(parent, child))
                            .mapToObj(child -> new Child<>(parent, child)))
                    .limit(Math.min(most, MOST_FORESEEN))
                    .toList();
            context.foresee(children.stream()
                    .flatMap(child -> Stream.ofNullable(child.parent.missing(child.number)))
                    .toList());
            level = children.stream()
                    .filter(child -> !child.parent.hasLeaves())
                    .map(child -> child.parent.inner(child.number))
                    .toList();
        }
    }
}
