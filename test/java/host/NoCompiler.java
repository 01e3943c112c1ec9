package host;

import org.junit.rules.ExternalResource;

/** While it is open, or is a test's rule, this program compiles nothing, as with jtg-runtime.jar. javac still does. */
final class NoCompiler extends ExternalResource implements AutoCloseable {
    static NoCompiler open() {
        NoCompiler rule = new NoCompiler();
        rule.before();
        return rule;
    }

    @Override
    protected void before() {
        System.setProperty("jtg.command", "none");
    }

    @Override
    protected void after() {
        System.clearProperty("jtg.command");
    }

    @Override
    public void close() {
        after();
    }
}
