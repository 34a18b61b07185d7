package io.staffa.service.internal.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.lettuce.core.cluster.SlotHash;
import io.staffa.service.internal.cluster.Membership.Member;
import io.staffa.service.internal.cluster.Topology.Range;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TopologyTest {
    @Test
    void hashesKeysAsLettuceDoes() {
        assertThat(Slots.of("123456789")).isEqualTo(0x31c3);
        Random random = new Random(1);
        byte[] alphabet = {'{', '}', 'a', ':', 0, -1};
        for (int round = 0; round < 5000; round++) {
            byte[] key = new byte[random.nextInt(8)];
            for (int i = 0; i < key.length; i++) {
                key[i] = alphabet[random.nextInt(alphabet.length)];
            }
            assertThat(Slots.of(key)).as(Arrays.toString(key)).isEqualTo(SlotHash.getSlot(key));
        }
    }

    @Test
    void everySlotHasOneLivePrimaryAndEachTableItsShardIfThatIsLive() {
        Random random = new Random(2);
        for (int round = 0; round < 200; round++) {
            List<NodeEntry> nodes = IntStream.rangeClosed(1, 1 + random.nextInt(6))
                    .mapToObj(port -> node(port, "s" + random.nextInt(4), random.nextInt(3) == 0))
                    .toList();
            List<TableEntry> tables = IntStream.range(0, random.nextInt(9))
                    .mapToObj(i -> new TableEntry("t" + i, "/t", List.of(), "s" + random.nextInt(5)))
                    .toList();
            Topology topology = new Topology(nodes, tables);
            boolean anyTakesRequests = nodes.stream().anyMatch(node -> !node.isDraining());
            BitSet covered = new BitSet();
            for (NodeEntry node : nodes) {
                for (Range range : topology.rangesOf(node)) {
                    assertThat(node.isDraining()).isNotEqualTo(anyTakesRequests);
                    assertThat(covered.get(range.first(), range.last() + 1).isEmpty())
                            .isTrue();
                    covered.set(range.first(), range.last() + 1);
                }
            }
            assertThat(covered.cardinality()).isEqualTo(16_384);
            for (TableEntry table : tables) {
                boolean isLive = nodes.stream()
                        .anyMatch(node -> node.shard().equals(table.shard()) && node.isDraining() != anyTakesRequests);
                assertThat(topology.shardOf(table.name()).orElseThrow().equals(table.shard()))
                        .isEqualTo(isLive);
            }
        }
    }

    @Test
    void theOldestNodeThatIsNotDrainingIsThePrimary() {
        Topology topology =
                new Topology(List.of(node(1, "a", true), node(3, "a", false), node(2, "a", false)), List.of());
        assertThat(topology.members(null))
                .filteredOn(Member::isPrimary)
                .extracting(Member::port)
                .containsExactly(3);
    }

    @Test
    void anAddressIsOneWord() {
        assertThat(Address.parse("[::1]:7")).isEqualTo(new Address("::1", 7)).hasToString("[::1]:7");
        assertThat(Address.parse("node-1.example")).isEqualTo(new Address("node-1.example", 0));
        for (String wrong : List.of("", "a b:1", "a:1\n", "a:65536", "a:0", "::1", "a/b:1")) {
            assertThatThrownBy(() -> Address.parse(wrong)).hasMessageContaining("is no address");
        }
    }

    private static NodeEntry node(int port, String shard, boolean isDraining) {
        return new NodeEntry(new Address("host", port), shard, "", isDraining);
    }
}
