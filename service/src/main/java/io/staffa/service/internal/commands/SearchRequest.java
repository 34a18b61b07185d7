package io.staffa.service.internal.commands;

import static java.util.Objects.requireNonNull;

import io.staffa.format.Filter;
import io.staffa.format.Schema;
import io.staffa.service.internal.geo.Area;
import io.staffa.service.internal.geo.Hits;
import io.staffa.service.internal.geo.Position;
import io.staffa.service.internal.geo.Search;
import io.staffa.service.internal.resp.Refusal;
import io.staffa.service.internal.resp.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** What a search's words ask for: Redis's options, and NEAREST, CONTAINING, WHERE and WITHCOLUMNS. */
final class SearchRequest {
    private static final int MOST_CONDITIONS = 64;

    @Nullable
    Position centre;

    byte @Nullable [] member;

    /** The metres in the unit of the request and its reply. */
    double unit = 1;

    boolean withDistance;
    boolean withHash;
    boolean withPosition;
    List<String> columns = List.of();

    private final Words words;
    private final List<Where> conditions = new ArrayList<>();
    private @Nullable Area area;
    private Search.Order order = Search.Order.NONE;
    private long count = Long.MAX_VALUE;
    private boolean takesAny;
    private String lastOption = "";

    private SearchRequest(Words words) {
        this.words = words;
    }

    static SearchRequest ofGeosearch(Words words) {
        return new SearchRequest(words).withOptions();
    }

    static SearchRequest ofRadius(Words words) {
        SearchRequest request = new SearchRequest(words);
        request.take("FROMLONLAT");
        request.take("BYRADIUS");
        return request.withOptions();
    }

    static SearchRequest ofRadiusByMember(Words words) {
        SearchRequest request = new SearchRequest(words);
        request.take("FROMMEMBER");
        request.take("BYRADIUS");
        return request.withOptions();
    }

    /** Takes a unit's name, and returns its metres. */
    static double unitOf(Words words) {
        return switch (words.keyword()) {
            case "M" -> 1;
            case "KM" -> 1000;
            case "FT" -> 0.3048;
            // Redis's, which is 4 mm short.
            case "MI" -> 1609.34;
            default -> throw new Refusal("ERR unsupported unit provided. please use M, KM, FT, MI");
        };
    }

    int partsBesideMember() {
        return (withDistance ? 1 : 0) + (withHash ? 1 : 0) + (withPosition ? 1 : 0) + (columns.isEmpty() ? 0 : 1);
    }

    Search toSearch(Position from, Schema table) {
        List<Filter> filters = new ArrayList<>(conditions.size());
        conditions.forEach(condition -> filters.add(condition.on(table)));
        boolean impliesOrder = count < Long.MAX_VALUE && !takesAny && order == Search.Order.NONE;
        return new Search(
                from, requireNonNull(area), filters, impliesOrder ? Search.Order.NEAREST : order, count, takesAny);
    }

    private SearchRequest withOptions() {
        boolean hasCount = false;
        while (words.hasNext()) {
            String option = words.keyword();
            hasCount |= option.equals("COUNT");
            take(option);
        }
        if (centre == null && member == null) {
            throw new Refusal("ERR exactly one of FROMMEMBER or FROMLONLAT can be specified for GEOSEARCH");
        }
        if (area == null) {
            throw new Refusal(
                    "ERR exactly one of BYRADIUS, BYBOX, NEAREST and CONTAINING can be specified for GEOSEARCH");
        }
        if (area instanceof Area.World && (hasCount || takesAny || order == Search.Order.FURTHEST)) {
            throw new Refusal("ERR NEAREST takes no COUNT, ANY or DESC");
        }
        if (takesAny && !hasCount) {
            throw new Refusal("ERR the ANY argument requires COUNT argument");
        }
        return this;
    }

    private void take(String option) {
        switch (option) {
            case "FROMLONLAT" -> {
                requireFirstCentre();
                centre = position();
            }
            case "FROMMEMBER" -> {
                requireFirstCentre();
                member = words.bytes();
            }
            case "BYRADIUS" -> {
                double radius = length("radius");
                unit = unitOf(words);
                look(new Area.Circle(radius * unit));
            }
            case "BYBOX" -> {
                double width = length("height or width");
                double height = length("height or width");
                unit = unitOf(words);
                look(new Area.Box(width * unit, height * unit));
            }
            case "NEAREST" -> {
                count = positive(option);
                if (count > Hits.MOST_ROWS) {
                    throw new Refusal("ERR NEAREST takes at most " + Hits.MOST_ROWS);
                }
                unit = unitOf(words);
                look(new Area.World());
            }
            case "CONTAINING" -> look(new Area.Containing());
            case "COUNT" -> count = Math.min(Integer.MAX_VALUE, positive(option));
            case "ANY" -> takesAny = true;
            case "ASC" -> order = Search.Order.NEAREST;
            case "DESC" -> order = Search.Order.FURTHEST;
            case "WITHDIST" -> withDistance = true;
            case "WITHHASH" -> withHash = true;
            case "WITHCOORD" -> withPosition = true;
            case "WITHCOLUMNS" -> {
                requireFirst(columns.isEmpty(), "WITHCOLUMNS");
                columns = words.texts(positive(option));
            }
            case "WHERE" -> {
                if (conditions.size() == MOST_CONDITIONS) {
                    throw new Refusal("ERR a search takes at most " + MOST_CONDITIONS + " WHERE conditions");
                }
                conditions.add(Where.take(words));
            }
            case "STORE", "STOREDIST" -> throw new Refusal("ERR this server is read-only, and takes no " + option);
            default -> throw Refusal.syntax(words.quotedLast() + " is no option. " + hintAfter(lastOption));
        }
        lastOption = option;
    }

    private static String hintAfter(String option) {
        return switch (option) {
            case "WHERE" -> "Repeat WHERE for AND, and use IN for OR. A value is one word";
            case "CONTAINING" -> "CONTAINING takes no count or unit";
            default ->
                "Expected FROMLONLAT, FROMMEMBER, BYRADIUS, BYBOX, NEAREST, CONTAINING, WHERE, ASC, DESC, COUNT, ANY,"
                        + " WITHDIST, WITHCOORD, WITHHASH or WITHCOLUMNS";
        };
    }

    private void requireFirstCentre() {
        requireFirst(centre == null && member == null, "FROMLONLAT or FROMMEMBER");
    }

    private void look(Area where) {
        requireFirst(area == null, "BYRADIUS, BYBOX, NEAREST or CONTAINING");
        area = where;
    }

    private static void requireFirst(boolean isFirst, String options) {
        if (!isFirst) {
            throw Refusal.syntax("a search takes only one " + options);
        }
    }

    private Position position() {
        Position given = new Position(words.floating(), words.floating());
        if (Math.abs(given.longitude()) > 180 || Math.abs(given.latitude()) > 90) {
            throw new Refusal(String.format(
                    Locale.ROOT, "ERR invalid longitude,latitude pair %f,%f", given.longitude(), given.latitude()));
        }
        return given;
    }

    private double length(String name) {
        double length = words.floating();
        if (length < 0) {
            throw new Refusal("ERR " + name + " cannot be negative");
        }
        return length;
    }

    private long positive(String option) {
        long number = words.integer();
        if (number <= 0) {
            throw new Refusal("ERR " + option + " must be > 0");
        }
        return number;
    }
}
