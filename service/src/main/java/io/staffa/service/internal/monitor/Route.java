package io.staffa.service.internal.monitor;

import java.util.Map;

/** Answers GET for one path, on a thread that may wait. Thread-safe. */
public interface Route {
    /** Takes the first value of each parameter in the query string. */
    Response answer(Map<String, String> parameters);
}
