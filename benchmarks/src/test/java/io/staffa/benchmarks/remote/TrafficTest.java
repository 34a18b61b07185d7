package io.staffa.benchmarks.remote;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class TrafficTest {
    @Test
    void onlyARequestThatBeginsAfterAnothersEndLengthensItsChain() throws InterruptedException {
        Traffic traffic = new Traffic(Network.UNLIMITED);
        Traffic.Request slow = traffic.begin();
        Traffic.Request first = traffic.begin();
        first.end();
        Traffic.Request second = traffic.begin();
        slow.carry(100, System.nanoTime());
        slow.end();
        Traffic.Request besideSecond = traffic.begin();
        second.end();
        besideSecond.end();
        besideSecond.end();

        assertThat(traffic.counts()).isEqualTo(new Traffic.Counts(4, 2, 100));
    }

    @Test
    void bytesArriveNoSoonerThanEitherCapAllows() {
        for (Network network : new Network[] {new Network(0, 100, 1000), new Network(0, 1000, 100)}) {
            long start = System.nanoTime();
            long arrival = new Traffic(network).begin().carry(1_000_000, start);

            assertThat(arrival - start).isGreaterThanOrEqualTo(10_000_000);
        }
    }
}
