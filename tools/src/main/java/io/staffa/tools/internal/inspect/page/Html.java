package io.staffa.tools.internal.inspect.page;

import io.staffa.convert.internal.importing.source.Messages;
import io.staffa.tools.internal.TerminalText;

/** The body of a page as it is written. Every string that it takes is text, unless the parameter says otherwise. */
final class Html {
    private static final int MOST_CHARACTERS = 400;
    private static final int TWO_LINES = 36;

    private final StringBuilder markup = new StringBuilder();

    /** Returns text that is safe in an element or a quoted attribute, with control characters written out. */
    static String escape(String text) {
        return TerminalText.escape(Messages.shorten(text, MOST_CHARACTERS))
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;");
    }

    void element(String tag, String text) {
        markup.append("<" + tag + ">" + escape(text) + "</" + tag + ">\n");
    }

    void legendEntry(String colour, String text) {
        markup.append("<span class=\"key\"><i style=\"background:" + colour + "\"></i>" + escape(text) + "</span>\n");
    }

    /** Adds a plot between a name and a figure, each of which has a smaller note. */
    void lane(Label name, Plot plot, Label figure) {
        markup.append("<div class=\"lane" + (plot.height() >= TWO_LINES ? " tall" : "") + "\">" + name.markup()
                + plot.markup() + figure.markup() + "</div>\n");
    }

    void figure(MapView map, String caption) {
        markup.append("<figure>" + map.markup() + "<figcaption><small>" + escape(caption)
                + "</small></figcaption></figure>\n");
    }

    String markup() {
        return markup.toString();
    }

    record Label(String text, String note) {
        private String markup() {
            return "<div title=\"" + escape(text + " " + note) + "\"><b>" + escape(text) + "</b> <small>" + escape(note)
                    + "</small></div>";
        }
    }
}
