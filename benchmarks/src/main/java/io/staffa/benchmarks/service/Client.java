package io.staffa.benchmarks.service;

import java.sql.SQLException;
import java.util.List;
import java.util.Map;

/** One connection to a server, which waits for each reply. */
interface Client {
    record Hit(int id, double metres) {}

    /** Returns the nearest first. */
    List<Hit> search(Work work, Request request) throws SQLException;

    /** Returns a row's columns as text, or none if it is absent. */
    Map<String, String> row(int id) throws SQLException;

    default void ask(Work work, Request request) throws SQLException {
        if (work == Work.ROW) {
            row(request.id());
        } else {
            search(work, request);
        }
    }
}
