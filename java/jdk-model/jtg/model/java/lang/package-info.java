/**
 * What a kernel runs when it calls the JDK, whose own class files are never read.
 *
 * <p>The importer takes {@code jtg.model.} off every name in these classes, so that each replaces
 * the class of the remaining name. A method that is not here is refused.
 */
package jtg.model.java.lang;
