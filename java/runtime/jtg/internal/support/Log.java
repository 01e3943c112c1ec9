package jtg.internal.support;

import java.lang.System.Logger.Level;

/** jtg's logger, which is slow to start, and so is fetched only when there is something to say. */
public final class Log {
    private Log() {}

    public static void at(Level level, String message) {
        System.getLogger("jtg").log(level, message);
    }
}
