/** The index service, beside Redis and PostGIS, all as real servers on loopback. */
@NullMarked
package io.staffa.benchmarks.service;

import org.jspecify.annotations.NullMarked;
