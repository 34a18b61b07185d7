package io.staffa.benchmarks.service;

import io.staffa.benchmarks.service.Client.Hit;
import io.staffa.benchmarks.spatial.BruteForce;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.io.ParseException;
import org.locationtech.jts.io.WKTReader;

/** Compares the servers' answers with those of a loop over every place. */
record AnswerCheck(LivePlaces places) {
    /** PostGIS prints fewer digits than a double has. */
    private static final double MARGIN_DEGREES = 1e-12;

    void check(List<Contender> contenders, List<Request> requests) throws SQLException, ParseException {
        for (Request request : requests) {
            BruteForce any = new BruteForce(places.all(), request.centre(), places::has);
            BruteForce ofCategory = new BruteForce(places.all(), request.centre(), id -> isOfCategory(id, request));
            for (Contender contender : contenders) {
                for (Work work : contender.works()) {
                    boolean isRight = work == Work.ROW
                            ? isRow(contender.client().row(request.id()), request.id())
                            : searchesRightly(
                                    contender, work, request, work == Work.NEAREST_OF_CATEGORY ? ofCategory : any);
                    if (!isRight) {
                        throw new IllegalStateException(
                                contender.name() + " gave a wrong answer to " + work.key + " for " + request);
                    }
                }
            }
        }
    }

    private boolean searchesRightly(Contender contender, Work work, Request request, BruteForce expected)
            throws SQLException {
        List<Hit> hits = contender.client().search(work, request);
        double margin = contender.marginMetres();
        boolean areTrueHits = hits.stream()
                .allMatch(hit ->
                        (work == Work.NEAREST_OF_CATEGORY ? isOfCategory(hit.id(), request) : places.has(hit.id()))
                                && Math.abs(hit.metres() - request.centre().metresTo(places.all(), hit.id()))
                                        <= margin);
        boolean areInOrder = IntStream.range(1, hits.size())
                .allMatch(i -> hits.get(i - 1).metres() <= hits.get(i).metres());
        if (!areTrueHits || !areInOrder) {
            return false;
        }
        if (!work.isCircle()) {
            return expected.areNearest(hits.stream().mapToInt(Hit::id).toArray(), margin);
        }
        Set<Integer> ids = hits.stream().map(Hit::id).collect(Collectors.toSet());
        return expected.inCircle(-margin).allMatch(ids::contains)
                && expected.inCircle(margin).filter(ids::contains).count() == hits.size();
    }

    private boolean isOfCategory(int id, Request request) {
        return places.has(id) && places.category(id).equals(request.category());
    }

    private boolean isRow(Map<String, String> found, int id) throws ParseException {
        String point = found.get("p");
        if (point == null || !places.has(id)) {
            return found.isEmpty() && !places.has(id);
        }
        Map<String, String> expected = new HashMap<>(places.row(id));
        expected.put("p", point);
        Coordinate position =
                new Coordinate(places.all().longitude(id), places.all().latitude(id));
        return found.equals(expected)
                && new WKTReader().read(point).getCoordinate().equals2D(position, MARGIN_DEGREES);
    }
}
