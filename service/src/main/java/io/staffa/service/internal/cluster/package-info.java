/** Nodes in shards, which ZooKeeper keeps track of. */
@NullMarked
package io.staffa.service.internal.cluster;

import org.jspecify.annotations.NullMarked;
