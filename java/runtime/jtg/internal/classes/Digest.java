package jtg.internal.classes;

import java.util.List;

/**
 * What a part of a class means. Shading changes the names of classes and the strings that spell them, so those are
 * listed in the order of their first use, and only their places in the lists go into the hash.
 */
record Digest(long hash, List<String> classes, List<String> strings) {}
