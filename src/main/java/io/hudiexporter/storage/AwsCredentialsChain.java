package io.hudiexporter.storage;

import java.util.regex.Pattern;
import java.util.stream.Collectors;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkClientException;

/** The AWS SDK's default credential chain, with a readable error. S3A creates this class by name. */
public final class AwsCredentialsChain implements AwsCredentialsProvider, AutoCloseable {
    /** The SDK's message lists every provider twice, the second time followed by its reason. */
    private static final Pattern PROVIDER_NAME = Pattern.compile("(^.*? : \\[|, )\\w+CredentialsProvider\\(.*?\\): ");

    private static final Pattern NOT_CONFIGURED =
            Pattern.compile("from system settings|must be set|contained no credentials|from container - neither|IMDS");

    /** S3A closes its providers, so it must not get the SDK's shared instance, which other clients still use. */
    private final DefaultCredentialsProvider chain =
            DefaultCredentialsProvider.builder().build();

    @Override
    public AwsCredentials resolveCredentials() {
        try {
            return chain.resolveCredentials();
        } catch (SdkClientException e) {
            throw SdkClientException.create(shorten(String.valueOf(e.getMessage())));
        }
    }

    @Override
    public void close() {
        chain.close();
    }

    private static String shorten(String sdkMessage) {
        String reasons = PROVIDER_NAME
                .splitAsStream(sdkMessage.replaceFirst("]$", ""))
                .filter(reason ->
                        !reason.isEmpty() && !NOT_CONFIGURED.matcher(reason).find())
                .collect(Collectors.joining("; "));
        return reasons.isEmpty()
                ? "no AWS credentials found; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or AWS_PROFILE, or give the pod or machine a role"
                : "cannot get AWS credentials (if a login has expired, run aws sso login or aws login): " + reasons;
    }
}
