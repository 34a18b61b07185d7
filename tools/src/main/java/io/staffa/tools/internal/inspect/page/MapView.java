package io.staffa.tools.internal.inspect.page;

import java.util.List;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;

/** An SVG of an area, with north up and one scale on both axes. No box is too small to see. */
final class MapView {
    private static final int WIDTH = 520;
    private static final int HEIGHT = 320;
    private static final double FILLED_SHARE = 0.96;
    private static final int FARTHEST_PIXEL = 10_000_000;

    private final Envelope area;
    private final double scale;
    private final StringBuilder shapes = new StringBuilder();

    MapView(Envelope area) {
        this.area = area;
        double fitting = FILLED_SHARE * Math.min(WIDTH / area.getWidth(), HEIGHT / area.getHeight());
        this.scale = Double.isFinite(fitting) ? fitting : 1;
    }

    /** Adds boxes as one path, which keeps a page of many small. */
    void boxes(String colour, List<Envelope> boxes) {
        StringBuilder path = new StringBuilder();
        for (Envelope box : boxes) {
            long left = Math.max(-1, across(box.getMinX()));
            long top = Math.max(-1, down(box.getMaxY()));
            long right = Math.min(WIDTH + 1, across(box.getMaxX()));
            long bottom = Math.min(HEIGHT + 1, down(box.getMinY()));
            if (left <= right && top <= bottom) {
                path.append("M" + left + " " + top + "H" + Math.max(right, left + 1) + "V" + Math.max(bottom, top + 1)
                        + "H" + left + "z");
            }
        }
        shapes.append(
                "<path fill=\"" + colour + "\" fill-opacity=\".2\" stroke=\"" + colour + "\" d=\"" + path + "\"/>");
    }

    /** Adds lines. One that has no length here shows as a dot. */
    void lines(String colour, List<List<Coordinate>> lines) {
        StringBuilder path = new StringBuilder();
        for (List<Coordinate> line : lines) {
            path.append("M" + pixel(line.get(0)));
            line.forEach(position -> path.append("L" + pixel(position)));
        }
        shapes.append("<path fill=\"none\" stroke=\"" + colour
                + "\" stroke-width=\"2.5\" stroke-linecap=\"round\" stroke-linejoin=\"round\" d=\"" + path + "\"/>");
    }

    String markup() {
        return "<svg viewBox=\"0 0 " + WIDTH + " " + HEIGHT + "\">" + shapes + "</svg>";
    }

    private String pixel(Coordinate position) {
        return across(position.x) + " " + down(position.y);
    }

    private long across(double x) {
        return WIDTH / 2 + pixels(x - area.centre().x);
    }

    private long down(double y) {
        return HEIGHT / 2 - pixels(y - area.centre().y);
    }

    private long pixels(double distance) {
        return Math.round(Math.max(-FARTHEST_PIXEL, Math.min(FARTHEST_PIXEL, distance * scale)));
    }
}
