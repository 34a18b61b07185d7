package io.staffa.service.internal.commands;

import io.staffa.format.Batch;
import io.staffa.format.GeometryVector;
import io.staffa.service.internal.commands.Command.Kind;
import io.staffa.service.internal.geo.Hits;
import io.staffa.service.internal.geo.Position;
import io.staffa.service.internal.geo.Search;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.resp.Reply;
import io.staffa.service.internal.resp.Words;
import io.staffa.service.internal.tables.Selection;
import io.staffa.service.internal.tables.View;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table as a geo set, whose members are the keys of its rows that have a shape. */
final class GeoCommands {
    private GeoCommands() {}

    static List<Command> all() {
        return List.of(
                new Command("geosearch", -5, Kind.READ, call -> search(call, SearchRequest::ofGeosearch)),
                new Command("georadius", -6, Kind.READ, call -> search(call, SearchRequest::ofRadius)),
                new Command("georadius_ro", -6, Kind.READ, call -> search(call, SearchRequest::ofRadius)),
                new Command("georadiusbymember", -5, Kind.READ, call -> search(call, SearchRequest::ofRadiusByMember)),
                new Command(
                        "georadiusbymember_ro", -5, Kind.READ, call -> search(call, SearchRequest::ofRadiusByMember)),
                new Command(
                        "geopos",
                        -2,
                        Kind.READ,
                        call -> forEachMember(call, call.reply()::nilArray, at -> write(at, call.reply()))),
                new Command(
                        "geohash",
                        -2,
                        Kind.READ,
                        call -> forEachMember(
                                call, call.reply()::nil, at -> call.reply().text(at.geohash()))),
                new Command("geodist", -4, Kind.READ, GeoCommands::distance),
                new Command("zcard", 2, Kind.READ, call -> {
                    View view = geoSet(call);
                    call.reply().integer(view == null ? 0 : view.placeCount(call.timeLeft()));
                }));
    }

    private static void search(Call call, Function<Words, SearchRequest> syntax) {
        View view = geoSet(call);
        SearchRequest request = syntax.apply(call.words());
        Reply reply = call.reply();
        if (view == null) {
            reply.array(0);
            return;
        }
        Position centre = request.member == null ? request.centre : positionOf(call, view, request.member);
        if (centre == null) {
            throw new Refusal("ERR could not decode requested zset member");
        }
        Search search = request.toSearch(centre, view.table().schema());
        Selection columns = columnsOf(view, request, search);
        Hits hits = search.run(view, columns, call::timeLeft);
        int[] shown = request.columns.stream().mapToInt(columns::positionOf).toArray();
        int parts = request.partsBesideMember();
        reply.array(hits.size());
        for (int hit = 0; hit < hits.size(); hit++) {
            if (parts > 0) {
                reply.array(1 + parts);
            }
            view.members().write(hits.rows(), hits.rowOf(hit), reply);
            if (request.withDistance) {
                reply.distance(hits.metresOf(hit) / request.unit);
            }
            if (request.withHash) {
                reply.integer(hits.positionOf(hit).score());
            }
            if (request.withPosition) {
                write(hits.positionOf(hit), reply);
            }
            if (shown.length > 0) {
                var unused = call.timeLeft();
                reply.array(shown.length);
                for (int column : shown) {
                    reply.value(hits.rows().column(column), hits.rowOf(hit));
                }
            }
        }
    }

    private static Selection columnsOf(View view, SearchRequest request, Search search) {
        boolean needsShapes = search.needsShapes() || request.withDistance || request.withHash || request.withPosition;
        if (request.columns.isEmpty()) {
            return needsShapes ? view.places() : view.keys();
        }
        return view.select(
                Stream.concat(Stream.ofNullable(needsShapes ? view.geometry() : null), request.columns.stream())
                        .toList());
    }

    private static void forEachMember(Call call, Runnable missing, Consumer<Position> found) {
        View view = geoSet(call);
        call.reply().array(call.words().left());
        while (call.words().hasNext()) {
            Optional.ofNullable(positionOf(call, view, call.words().bytes())).ifPresentOrElse(found, missing);
        }
    }

    private static void distance(Call call) {
        View view = geoSet(call);
        Words words = call.words();
        Position one = positionOf(call, view, words.bytes());
        Position other = positionOf(call, view, words.bytes());
        double unit = words.hasNext() ? SearchRequest.unitOf(words) : 1;
        words.requireEnd();
        if (one == null || other == null) {
            call.reply().nil();
        } else {
            call.reply().distance(one.metresTo(other) / unit);
        }
    }

    private static void write(Position position, Reply reply) {
        reply.array(2).floating(position.longitude()).floating(position.latitude());
    }

    private static @Nullable Position positionOf(Call call, @Nullable View view, byte[] member) {
        if (view == null) {
            return null;
        }
        Batch row = view.find(view.places(), member, call.timeLeft());
        return row == null
                ? null
                : Position.of((GeometryVector) row.column(row.schema().size() - 1), 0);
    }

    /** Returns null if no table has the name, which Redis takes for an empty set. */
    private static @Nullable View geoSet(Call call) {
        String name = call.words().text();
        View view = call.view(name);
        if (view != null && view.geometry() == null) {
            throw new Refusal("WRONGTYPE the table " + name + " has no GEOMETRY column in longitude and latitude");
        }
        return view;
    }
}
