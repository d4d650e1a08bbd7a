package io.hudiexporter.settings;

/** The identity that the process logs in with. Hadoop allows one. */
public record KerberosSettings(String principal, String keytab) {}
