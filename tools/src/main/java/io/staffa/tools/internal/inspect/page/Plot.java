package io.staffa.tools.internal.inspect.page;

import java.util.LinkedHashMap;
import java.util.Map;

/** A strip of SVG bars. Across it lies the file, from 0 to 1; up it, pixels. No bar is too thin to see. */
final class Plot {
    private static final int WIDTH = 720;
    private static final double THINNEST = 1.5;

    private final int height;
    private final StringBuilder cells = new StringBuilder();
    private final Map<String, StringBuilder> pathsByColour = new LinkedHashMap<>();

    Plot(int height) {
        this.height = height;
    }

    /** Adds a bar to the one path of its colour, which keeps a page of many bars small. */
    void bar(String colour, Bins.Bin bin, double bottom, double top) {
        pathsByColour.computeIfAbsent(colour, any -> new StringBuilder()).append(outline(bin, bottom, top));
    }

    /** Adds a bar that stands apart from its neighbours, and shows some text under the pointer. */
    void cell(String colour, Bins.Bin bin, double top, String text) {
        cells.append("<path class=\"cell\" fill=\"" + colour + "\" d=\"" + outline(bin, 0, top) + "\"><title>"
                + Html.escape(text) + "</title></path>");
    }

    int height() {
        return height;
    }

    String markup() {
        StringBuilder svg = new StringBuilder("<svg viewBox=\"0 0 " + WIDTH + " " + height + "\" height=\"" + height
                + "\" preserveAspectRatio=\"none\">");
        pathsByColour.forEach((colour, path) -> svg.append("<path fill=\"" + colour + "\" d=\"" + path + "\"/>"));
        return svg.append(cells).append("</svg>").toString();
    }

    private String outline(Bins.Bin bin, double bottom, double top) {
        double left = Math.min(bin.left() * WIDTH, WIDTH - THINNEST);
        double right = Math.max(bin.right() * WIDTH, left + THINNEST);
        double low = Math.min(bottom, height - 2.0);
        double high = Math.max(top, low + 2);
        return "M" + tenths(left) + " " + Math.round(height - low) + "V" + Math.round(height - high) + "H"
                + tenths(right) + "V" + Math.round(height - low) + "z";
    }

    private static double tenths(double pixels) {
        return (double) Math.round(pixels * 10) / 10;
    }
}
