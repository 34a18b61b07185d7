package io.staffa.service.internal.cluster;

import io.staffa.service.internal.cluster.Membership.Member;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The roles and slots that follow from ZooKeeper's entries. Every node works out the same, so there is no election, and
 * nobody has to hand slots over. Immutable.
 */
public final class Topology {
    /** Slots from the first to the last, which is one of them. */
    record Range(int first, int last, String shard) {}

    private final List<NodeEntry> nodes;
    private final List<TableEntry> tables;
    private final Map<String, List<NodeEntry>> shards;
    private final List<Range> ranges;

    /** Takes the nodes from the oldest to the youngest, and the tables in the order of their names. */
    Topology(List<NodeEntry> nodes, List<TableEntry> tables) {
        this.nodes = nodes;
        this.tables = tables;
        // A draining node is better than none.
        boolean allDrain = nodes.stream().allMatch(NodeEntry::isDraining);
        this.shards = nodes.stream()
                .filter(node -> allDrain || !node.isDraining())
                .collect(Collectors.groupingBy(NodeEntry::shard, TreeMap::new, Collectors.toList()));
        this.ranges = shards.isEmpty() ? List.of() : runsOf(shardOfEachSlot());
    }

    public List<TableEntry> tables() {
        return tables;
    }

    /** Returns the nodes by shard, each shard's primary first. */
    public List<Member> members(@Nullable Address self) {
        return nodes.stream()
                .map(node -> new Member(
                        node.address().id(),
                        node.address().host(),
                        node.address().port(),
                        node.shard(),
                        isPrimary(node),
                        node.isDraining(),
                        node.address().equals(self)))
                .sorted(Comparator.comparing(Member::shard).thenComparing(member -> !member.isPrimary()))
                .toList();
    }

    /** Returns the shard that clients are sent to for a table, which is another than its own while that has no node. */
    public Optional<String> shardOf(String table) {
        return table(table)
                .map(TableEntry::slot)
                .flatMap(slot ->
                        ranges.stream().filter(range -> slot <= range.last).findFirst())
                .map(Range::shard);
    }

    Optional<TableEntry> table(String name) {
        return tables.stream().filter(table -> table.name().equals(name)).findFirst();
    }

    Stream<TableEntry> tablesIn(int slot) {
        return tables.stream().filter(table -> table.slot() == slot);
    }

    /** Returns a new table in the shard of any that has its slot, as a slot has only one shard. */
    TableEntry placed(TableEntry table) {
        return tablesIn(table.slot())
                .findFirst()
                .map(other -> table.movedTo(other.shard()))
                .orElse(table);
    }

    List<NodeEntry> nodes() {
        return nodes;
    }

    Optional<NodeEntry> node(Address address) {
        return nodes.stream().filter(node -> node.address().equals(address)).findFirst();
    }

    /** Returns the nodes that clients are sent to, by shard. The first of each is its primary. */
    Map<String, List<NodeEntry>> shards() {
        return shards;
    }

    /** Returns the primary that a node is a replica of. Clients are told that any other node is a master. */
    Optional<NodeEntry> primaryOver(NodeEntry node) {
        List<NodeEntry> shard = shardAround(node);
        return shard.indexOf(node) > 0 ? Optional.of(shard.get(0)) : Optional.empty();
    }

    /** Returns all slots in order, unless there is no node. */
    List<Range> ranges() {
        return ranges;
    }

    /** Returns the slots of a primary, and none for any other node. */
    List<Range> rangesOf(NodeEntry node) {
        return !isPrimary(node)
                ? List.of()
                : ranges.stream()
                        .filter(range -> range.shard.equals(node.shard()))
                        .toList();
    }

    private boolean isPrimary(NodeEntry node) {
        return shardAround(node).indexOf(node) == 0;
    }

    private List<NodeEntry> shardAround(NodeEntry node) {
        return shards.getOrDefault(node.shard(), List.of());
    }

    private String[] shardOfEachSlot() {
        List<String> live = List.copyOf(shards.keySet());
        String[] owners = new String[Slots.COUNT];
        Arrays.setAll(owners, slot -> live.get(slot * live.size() / Slots.COUNT));
        tables.stream()
                .filter(table -> shards.containsKey(table.shard()))
                .forEach(table -> owners[table.slot()] = table.shard());
        return owners;
    }

    private static List<Range> runsOf(String[] owners) {
        List<Range> ranges = new ArrayList<>();
        int first = 0;
        for (int next = 1; next <= owners.length; next++) {
            if (next == owners.length || !owners[next].equals(owners[first])) {
                ranges.add(new Range(first, next - 1, owners[first]));
                first = next;
            }
        }
        return List.copyOf(ranges);
    }
}
