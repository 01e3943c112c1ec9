/** Reads class files and takes digests of them, for javac's processor and the host alike. It is not part of the API. */
package jtg.internal.classes;
