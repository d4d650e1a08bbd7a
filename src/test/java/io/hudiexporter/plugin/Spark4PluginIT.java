package io.hudiexporter.plugin;

import io.hudiexporter.testing.SparkJvm;

/** The plugin in Spark 4.0 on Scala 2.13. */
class Spark4PluginIT extends SparkVersionTests {
    Spark4PluginIT() {
        super(SparkJvm.HUDI_IN_SPARK_4);
    }
}
