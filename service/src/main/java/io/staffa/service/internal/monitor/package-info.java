/** A process's HTTP port: its metrics, its health, and whatever else it shows. */
@NullMarked
package io.staffa.service.internal.monitor;

import org.jspecify.annotations.NullMarked;
