package io.hudiexporter.spark.tab;

import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.reflect.MethodUtils;
import org.apache.spark.SparkContext;
import org.apache.spark.ui.JettyUtils;
import org.apache.spark.ui.SparkUI;
import org.apache.spark.ui.SparkUITab;
import scala.runtime.AbstractFunction0;
import scala.runtime.AbstractFunction1;
import scala.xml.Unparsed;

/**
 * All that the plugin uses of Spark's private UI classes. It names no servlet, Jetty or collection type, since those
 * differ between versions. So the page is a function that Spark makes a servlet of, and not a {@code WebUIPage}.
 */
public final class SparkUiAdapter {
    private static final String TITLE = "Hudi Timeline";
    private static final String PREFIX = "hudi-timeline";

    private final SparkUI ui;
    private final SparkContext context;

    private SparkUiAdapter(SparkUI ui, SparkContext context) {
        this.ui = ui;
        this.context = context;
    }

    /** Empty when Spark's UI is off. */
    public static Optional<SparkUiAdapter> of(SparkContext context) {
        return context.ui().isDefined()
                ? Optional.of(new SparkUiAdapter(context.ui().get(), context))
                : Optional.empty();
    }

    public String boundHost() throws ReflectiveOperationException {
        Object server = MethodUtils.invokeMethod(ui.serverInfo().get(), "server");
        Object[] connectors = (Object[]) MethodUtils.invokeMethod(server, "getConnectors");
        return String.valueOf(MethodUtils.invokeMethod(connectors[0], "getHost"));
    }

    public boolean usesTls() {
        return ui.isSecure();
    }

    /** Spark's ACLs and filters cover the tab, and it ends with the UI. */
    public void addTab(Supplier<String> html) throws ReflectiveOperationException {
        Tab tab = new Tab(ui);
        Method frame = Arrays.stream(
                        Class.forName("org.apache.spark.ui.UIUtils").getMethods())
                .filter(method -> method.getName().equals("headerSparkPage"))
                .findFirst()
                .orElseThrow(() -> new NoSuchMethodException("UIUtils.headerSparkPage"));
        Object page = JettyUtils.ServletParams.class.getConstructors()[0].newInstance(
                new Page(frame, tab, html), "text/html", new Text());
        Object handler = MethodUtils.invokeStaticMethod(
                JettyUtils.class, "createServletHandler", "/" + PREFIX, page, context.conf(), ui.basePath());
        MethodUtils.invokeMethod(ui, "attachHandler", handler);
        ui.attachTab(tab);
    }

    private static final class Tab extends SparkUITab {
        Tab(SparkUI ui) {
            super(ui, PREFIX);
        }

        @Override
        public String name() {
            return TITLE;
        }

        @Override
        public int displayOrder() {
            return Integer.MAX_VALUE;
        }
    }

    /** From a request to the page, within Spark's own header. */
    private static final class Page extends AbstractFunction1<Object, Object> {
        private final Method frame;
        private final Tab tab;
        private final Supplier<String> html;

        Page(Method frame, Tab tab, Supplier<String> html) {
            this.frame = frame;
            this.tab = tab;
            this.html = html;
        }

        @Override
        public Object apply(Object request) {
            String content = html.get();
            Object[] given = {request, TITLE, new Content(content), tab};
            Object[] arguments = Arrays.copyOf(given, frame.getParameterCount());
            try {
                for (int i = given.length; i < arguments.length; i++) {
                    arguments[i] = MethodUtils.invokeStaticMethod(
                            frame.getDeclaringClass(), frame.getName() + "$default$" + (i + 1));
                }
                return frame.invoke(null, arguments);
            } catch (ReflectiveOperationException | RuntimeException unknownSpark) {
                return content;
            }
        }
    }

    private static final class Content extends AbstractFunction0<Object> {
        private final String html;

        Content(String html) {
            this.html = html;
        }

        @Override
        public Object apply() {
            return new Unparsed(html);
        }
    }

    private static final class Text extends AbstractFunction1<Object, String> {
        @Override
        public String apply(Object page) {
            return "<!DOCTYPE html>" + page;
        }
    }
}
