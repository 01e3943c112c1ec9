package jtg.javac;

import com.sun.source.util.JavacTask;
import java.io.IOException;
import java.io.Writer;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.FilerException;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;
import jtg.api.annotations.GPU;

/** Generates each kernel's launcher, and has {@link KernelBuild} follow the rest of the compilation. */
public final class KernelProcessor extends AbstractProcessor {
    private final Map<String, Element> launchers = new HashMap<>();

    /** javac calls this. */
    public KernelProcessor() {}

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of(GPU.class.getPackageName() + ".*");
    }

    @Override
    public Set<String> getSupportedOptions() {
        return BundleCompiler.optionNames();
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    /** This runs even if no source has an annotation, as when only a kernel's helper has changed. */
    @Override
    public synchronized void init(ProcessingEnvironment environment) {
        super.init(environment);
        if (isReleaseTooOld()) {
            environment.getMessager().printMessage(Diagnostic.Kind.WARNING,
                    "calling kernels from Java takes release 17 or later, so these are left for 'jtg compile'");
        }
        try {
            ProcessingEnvironment own = javacsOwn(environment);
            JavacTask.instance(own).addTaskListener(new KernelBuild(own, !isReleaseTooOld()));
        } catch (IllegalArgumentException notJavac) {
            if (!isReleaseTooOld()) {
                environment.getMessager().printMessage(Diagnostic.Kind.ERROR,
                        "jtg needs javac itself to compile kernels; have the IDE build with Maven or Gradle");
            }
        }
    }

    /** Gradle hands an incremental processor a wrapper, and offers no way to what it wraps. */
    private static ProcessingEnvironment javacsOwn(ProcessingEnvironment environment) {
        try {
            Field wrapped = environment.getClass().getDeclaredField("delegate");
            return wrapped.trySetAccessible() && wrapped.get(environment) instanceof ProcessingEnvironment inner
                    ? javacsOwn(inner) : environment;
        } catch (ReflectiveOperationException noWrapper) {
            return environment;
        }
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        for (Element element : round.getElementsAnnotatedWith(GPU.class)) {
            if (!(element instanceof ExecutableElement method) || !LauncherSource.canBeKernel(method)) {
                error(element, "a kernel must be a 'void' method with a body [kernel-signature]");
            } else if (!isReleaseTooOld()) {
                generate(method);
            }
        }
        return true;
    }

    private boolean isReleaseTooOld() {
        return processingEnv.getSourceVersion().compareTo(SourceVersion.RELEASE_17) < 0;
    }

    private void generate(ExecutableElement kernel) {
        LauncherSource source = new LauncherSource(kernel, processingEnv);
        Element other = launchers.putIfAbsent(source.className(), kernel);
        if (other != null) {
            error(kernel, "its launcher " + source.className() + " is also that of " + other.getEnclosingElement()
                    + "." + other + "; rename one of the kernels");
            return;
        }
        try (Writer out = processingEnv.getFiler().createSourceFile(source.className(), kernel).openWriter()) {
            out.write(source.text());
        } catch (FilerException alreadyASource) {
            // The launcher of an earlier build is among the inputs. If the kernel's parameters have
            // changed since, it finds no such method and says so.
        } catch (IOException failure) {
            error(kernel, "cannot write " + source.className() + ": " + failure.getMessage());
        }
    }

    private void error(Element element, String message) {
        processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, message, element);
    }
}
