package io.hudiexporter.cli;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import org.slf4j.LoggerFactory;

/** Handles SIGHUP, on which the JVM would otherwise exit. */
final class HangupSignal {
    private HangupSignal() {}

    /** This uses reflection, because the compiler's warning about {@code sun.misc} cannot be turned off. */
    static void onSignal(Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            InvocationHandler onCall = (proxy, method, args) -> {
                if (method.getDeclaringClass() == Object.class) {
                    return method.invoke(action, args);
                }
                action.run();
                return null;
            };
            Object previous = signal.getMethod("handle", signal, handler)
                    .invoke(
                            null,
                            signal.getConstructor(String.class).newInstance("HUP"),
                            Proxy.newProxyInstance(
                                    HangupSignal.class.getClassLoader(), new Class<?>[] {handler}, onCall));
            if (handler.getField("SIG_IGN").get(null).equals(previous)) {
                LoggerFactory.getLogger(HangupSignal.class)
                        .info("SIGHUP is ignored, as under nohup; reload with POST /-/reload");
            }
        } catch (ReflectiveOperationException e) {
            LoggerFactory.getLogger(HangupSignal.class).warn("this system has no SIGHUP; reload with POST /-/reload");
        }
    }
}
