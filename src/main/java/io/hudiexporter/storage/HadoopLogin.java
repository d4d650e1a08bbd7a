package io.hudiexporter.storage;

import io.hudiexporter.settings.KerberosSettings;
import java.io.IOException;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.jspecify.annotations.Nullable;

/** Hadoop keeps one identity for the whole process, in static fields. This is the one place that sets it. */
final class HadoopLogin {
    private static final String AUTHENTICATION = "hadoop.security.authentication";
    private static final Object KERBEROS_LOCK = new Object();

    private static @Nullable KerberosSettings loggedInAs;

    private HadoopLogin() {}

    /** Hadoop needs an identity for every store. One that the process already has, or that Hadoop can find, is kept. */
    static void ensureIdentity(Map<String, String> environment) {
        try {
            UserGroupInformation.getCurrentUser();
        } catch (IOException e) {
            // Hadoop asks the system for the user's name, and fails in a container whose user has none.
            if (!UserGroupInformation.isSecurityEnabled()) {
                UserGroupInformation.setLoginUser(UserGroupInformation.createRemoteUser(
                        environment.getOrDefault("HADOOP_USER_NAME", System.getProperty("user.name"))));
            }
        }
    }

    /** Logs in on first use, and again as the ticket nears its end. With no keytab, {@code kinit}'s ticket is used. */
    static void ensureTicket(Configuration configuration, @Nullable KerberosSettings kerberos) throws IOException {
        if (kerberos == null && !"kerberos".equalsIgnoreCase(configuration.getTrimmed(AUTHENTICATION))) {
            return;
        }
        synchronized (KERBEROS_LOCK) {
            if (!UserGroupInformation.isSecurityEnabled()) {
                configuration.set(AUTHENTICATION, "kerberos");
                UserGroupInformation.setConfiguration(configuration);
                UserGroupInformation.setLoginUser(null);
            }
            if (kerberos != null && !kerberos.equals(loggedInAs)) {
                logIn(kerberos);
                loggedInAs = kerberos;
            }
            UserGroupInformation.getLoginUser().checkTGTAndReloginFromKeytab();
        }
    }

    private static void logIn(KerberosSettings kerberos) throws StorageException {
        try {
            UserGroupInformation.loginUserFromKeytab(kerberos.principal(), kerberos.keytab());
        } catch (IOException e) {
            throw new StorageException(
                    StorageException.Reason.FAILED,
                    "cannot log in to Kerberos as " + kerberos.principal() + " with " + kerberos.keytab() + ": "
                            + StorageException.detail(e),
                    e);
        }
    }
}
