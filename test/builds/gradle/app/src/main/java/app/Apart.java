package app;

/** Nothing uses it, so an incremental build leaves it alone. */
final class Apart {}
