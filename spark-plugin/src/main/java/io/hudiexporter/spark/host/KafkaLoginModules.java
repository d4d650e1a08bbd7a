package io.hudiexporter.spark.host;

import java.util.List;

/**
 * Kafka's login modules register SASL providers with the whole JVM, and the first copy to do so wins. The job's client
 * must never be given ours, so the driver's own copy goes first.
 */
final class KafkaLoginModules {
    private static final List<String> MODULES =
            List.of("plain.PlainLoginModule", "scram.ScramLoginModule", "oauthbearer.OAuthBearerLoginModule");

    private KafkaLoginModules() {}

    static void initializeIn(ClassLoader driver) {
        for (String module : MODULES) {
            try {
                Class.forName("org.apache.kafka.common.security." + module, true, driver);
            } catch (ClassNotFoundException noKafkaClient) {
                return;
            }
        }
    }
}
