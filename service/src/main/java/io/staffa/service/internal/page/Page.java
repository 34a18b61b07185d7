package io.staffa.service.internal.page;

import static io.netty.handler.codec.http.HttpResponseStatus.BAD_REQUEST;
import static io.netty.handler.codec.http.HttpResponseStatus.TOO_MANY_REQUESTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.staffa.convert.TextValues;
import io.staffa.format.StaffaException;
import io.staffa.service.internal.commands.Commands;
import io.staffa.service.internal.monitor.Response;
import io.staffa.service.internal.monitor.Route;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.tables.ServedTable;
import io.staffa.service.internal.tables.ServedTables;
import io.staffa.service.internal.tables.View;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** The page's files, and the JSON that they ask for. */
public final class Page {
    /** The node's cores are for its Redis clients. */
    private static final int MOST_QUERIES = 2;

    private final ServedTables tables;
    private final Semaphore queries = new Semaphore(MOST_QUERIES);

    private Page(ServedTables tables) {
        this.tables = tables;
    }

    /** Returns its routes by their paths. The observer hears of its searches as of any other client's. */
    public static Map<String, Route> routes(
            Supplier<Map<String, Object>> status, ServedTables tables, Duration timeLimit, Commands.Observer observer) {
        Page page = new Page(tables);
        TrialSearch search = new TrialSearch(tables, timeLimit, observer);
        Map<String, Route> routes = new HashMap<>(Map.of(
                "/", file("index.html", "text/html"),
                "/page.css", file("page.css", "text/css"),
                "/icon.svg", file("icon.svg", "image/svg+xml"),
                "/status", parameters -> json(status.get()),
                "/sample", page.query((view, parameters) -> PlaceSample.of(view, timeLimit)),
                "/search", page.query(search::run)));
        for (String script : List.of("common.js", "map.js", "search.js", "status.js")) {
            routes.put("/" + script, file(script, "text/javascript"));
        }
        return routes;
    }

    /** Returns a route that reads the places of the table that its request names. */
    private Route query(BiFunction<View, Map<String, String>, Map<String, Object>> query) {
        return parameters -> {
            String name = parameters.getOrDefault("table", "");
            ServedTable table = tables.get(name);
            if (table == null) {
                return Response.text(BAD_REQUEST, "No table is named " + Refusal.quote(name));
            }
            if (!queries.tryAcquire()) {
                return Response.text(TOO_MANY_REQUESTS, "The page's other searches are still running. Try again");
            }
            try (View view = table.view()) {
                return view.geometry() == null
                        ? Response.text(BAD_REQUEST, "The table " + name + " has no places")
                        : json(query.apply(view, parameters));
            } catch (Refusal | StaffaException e) {
                return Response.text(BAD_REQUEST, String.valueOf(e.getMessage()));
            } finally {
                queries.release();
            }
        };
    }

    private static Response json(Map<String, Object> value) {
        return Response.ok("application/json", TextValues.of(value));
    }

    private static Route file(String name, String type) {
        return parameters -> {
            try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
                return Response.ok(type + "; charset=utf-8", new String(in.readAllBytes(), UTF_8));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }
}
