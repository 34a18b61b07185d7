/** What each request means. */
@NullMarked
package io.staffa.service.internal.commands;

import org.jspecify.annotations.NullMarked;
