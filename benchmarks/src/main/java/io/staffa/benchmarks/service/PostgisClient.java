package io.staffa.benchmarks.service;

import io.staffa.benchmarks.service.Client.Hit;
import io.staffa.benchmarks.spatial.Probe;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Asks PostGIS through prepared statements, which end with the connection. */
final class PostgisClient implements Client {
    /** A box on the planar index, and then the haversine, is faster than ST_DWithin on a geography. */
    private static final String CIRCLE = """
            SELECT id, metres FROM (
                SELECT id, 2 * %s * asin(sqrt(sin(radians(ST_Y(p) - ?) / 2) ^ 2
                    + ? * cos(radians(ST_Y(p))) * sin(radians(ST_X(p) - ?) / 2) ^ 2)) AS metres
                FROM places WHERE p && (SELECT ST_MakeEnvelope(?, ?, ?, ?, 4326)) OFFSET 0) AS box
            WHERE metres <= %s ORDER BY metres""".formatted(Probe.EARTH_METRES, Probe.RADIUS_METRES);

    private static final String CIRCLE_WITH_POSITIONS = CIRCLE.replace("id, metres FROM", "id, metres, x, y FROM")
            .replace("AS metres", "AS metres, ST_X(p) AS x, ST_Y(p) AS y");

    /** Only a geography orders by the distance on the sphere. The subquery makes the centre once, not for each row. */
    private static final String NEAREST = """
            SELECT id, p::geography <-> (SELECT ST_Point(?, ?, 4326)::geography) AS metres
            FROM places %s ORDER BY metres LIMIT\s""" + Probe.NEAREST;

    private static final String ROW = "SELECT id, name, category, ST_AsText(p) AS p FROM places WHERE id = ?";
    private static final List<String> COLUMNS = List.of("id", "name", "category", "p");

    private final Connection connection;
    private final boolean usesCategoryIndexes;
    private final Map<String, PreparedStatement> statements = new HashMap<>();
    private final Map<String, String> nearestByCategory = new HashMap<>();
    private final String nearest = NEAREST.formatted("");
    private final String nearestOfAnyCategory = NEAREST.formatted("WHERE category = ?");

    /** A plan can use a category's partial index only if the statement names the category. */
    PostgisClient(Connection connection, boolean usesCategoryIndexes) {
        this.connection = connection;
        this.usesCategoryIndexes = usesCategoryIndexes;
    }

    @Override
    public List<Hit> search(Work work, Request request) throws SQLException {
        List<Hit> hits = new ArrayList<>();
        try (ResultSet rows = work.isCircle() ? circle(work, request.centre()) : nearest(work, request)) {
            while (rows.next()) {
                hits.add(new Hit(rows.getInt(1), rows.getDouble(2)));
            }
        }
        return hits;
    }

    @Override
    public Map<String, String> row(int id) throws SQLException {
        Map<String, String> row = new HashMap<>();
        try (ResultSet rows = query(ROW, (long) id)) {
            if (rows.next()) {
                for (String column : COLUMNS) {
                    row.put(column, rows.getString(column));
                }
            }
        }
        return row;
    }

    /** No place is near a pole or the antimeridian, so one box holds the circle. */
    private ResultSet circle(Work work, Probe centre) throws SQLException {
        double x = centre.longitude();
        double y = centre.latitude();
        double north = Math.toDegrees(Probe.RADIUS_METRES / Probe.EARTH_METRES);
        double east = north / Math.cos(Math.toRadians(Math.abs(y) + north));
        return query(
                work == Work.CIRCLE ? CIRCLE : CIRCLE_WITH_POSITIONS,
                y,
                Math.cos(Math.toRadians(y)),
                x,
                x - east,
                y - north,
                x + east,
                y + north);
    }

    private ResultSet nearest(Work work, Request request) throws SQLException {
        double x = request.centre().longitude();
        double y = request.centre().latitude();
        if (work == Work.NEAREST) {
            return query(nearest, x, y);
        }
        if (!usesCategoryIndexes) {
            return query(nearestOfAnyCategory, x, y, request.category());
        }
        String sql = nearestByCategory.computeIfAbsent(
                request.category(), category -> NEAREST.formatted("WHERE category = '" + category + "'"));
        return query(sql, x, y);
    }

    private ResultSet query(String sql, Object... arguments) throws SQLException {
        PreparedStatement statement = statements.get(sql);
        if (statement == null) {
            statement = connection.prepareStatement(sql);
            statements.put(sql, statement);
        }
        return Postgres.bind(statement, arguments).executeQuery();
    }
}
