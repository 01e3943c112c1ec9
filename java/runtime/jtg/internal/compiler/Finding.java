package jtg.internal.compiler;

import java.util.List;
import java.util.regex.Pattern;
import jtg.internal.support.Message;

/**
 * A refusal, a warning or a remark; see lib/driver/Finding.h.
 *
 * @param severity {@code error}, {@code warning} or {@code remark}
 * @param places where it is, and then each call that leads there
 * @param details the lines to show below it
 * @param isShown otherwise the options leave it to the report
 */
public record Finding(
        String severity, String rule, String message, List<Place> places, List<String> details, boolean isShown) {
    private static final Pattern CONTROL = Pattern.compile("[\\p{Cntrl}&&[^\\t]]");

    /** @param line zero if it is unknown */
    public record Place(String method, String file, int line) {
        @Override
        public String toString() {
            return line == 0 ? file : file + ":" + line;
        }
    }

    static Finding read(Message.Reader in) {
        return new Finding(in.text(), in.text(), in.text(),
                in.list(place -> new Place(place.text(), place.text(), place.integer())), in.texts(), in.flag());
    }

    public Place place() {
        return places.isEmpty() ? new Place("", "", 0) : places.get(0);
    }

    /** All that there is to show but its place. */
    public String text() {
        return printable(message) + (rule.isEmpty() ? "" : " [" + rule + "]")
                + (details.isEmpty() ? "" : "\n" + String.join("\n", details));
    }

    public String textWithPlace() {
        return (place().file.isEmpty() ? "jtg" : printable(place().toString())) + ": " + text();
    }

    /** Names come from the input, and must not steer a terminal or forge a line. */
    private static String printable(String text) {
        return CONTROL.matcher(text).replaceAll(found -> "\\\\x%02X".formatted((int) found.group().charAt(0)));
    }
}
