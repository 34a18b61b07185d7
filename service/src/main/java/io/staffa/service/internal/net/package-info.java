/** Clients' connections. */
@NullMarked
package io.staffa.service.internal.net;

import org.jspecify.annotations.NullMarked;
