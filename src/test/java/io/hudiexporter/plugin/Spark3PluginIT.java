package io.hudiexporter.plugin;

import org.junit.jupiter.api.Nested;

/** The plugin in Spark 3.5 on Scala 2.12. */
class Spark3PluginIT extends SparkVersionTests {
    Spark3PluginIT() {
        super("1.2.0");
    }

    @Nested
    class Limits extends LimitTests {
        Limits() {
            super(jvm, scratch);
        }
    }
}
