package io.staffa.service.internal.node;

/**
 * Where a node serves its page, metrics and health.
 *
 * @param number 0 for any that is free
 * @param isRequired whether the node fails if it is taken, or else takes any that is free
 */
public record HttpPort(int number, boolean isRequired) {
    private static final int DISTANCE = 1000;
    private static final int MOST = 65_535;

    public static HttpPort exactly(int number) {
        return new HttpPort(number, true);
    }

    /** Follows the port for Redis clients, so nodes that share a machine need no second option. */
    public static HttpPort beside(int redisPort) {
        return new HttpPort(redisPort == 0 || redisPort + DISTANCE > MOST ? 0 : redisPort + DISTANCE, false);
    }
}
