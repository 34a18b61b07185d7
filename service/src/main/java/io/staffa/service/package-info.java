/** The index service: a follower that keeps a table equal to one in PostgreSQL, and nodes that answer Redis clients from tables. */
@NullMarked
package io.staffa.service;

import org.jspecify.annotations.NullMarked;
