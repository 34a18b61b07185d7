package io.staffa.benchmarks.service;

import java.util.List;

/**
 * A server, and the work that it can do.
 *
 * @param marginMetres how far its distances may be from the true ones
 */
record Contender(String name, ServerProcess server, Client client, List<Work> works, double marginMetres) {}
