package io.hudiexporter.storage;

import io.hudiexporter.model.Location;
import java.util.Map;
import java.util.Optional;

/** Alibaba's, Tencent's and Huawei's stores have schemes of their own, but also speak S3, so S3A can read them. */
final class S3Schemes {
    static final String ENDPOINT_KEY = "fs.s3a.endpoint";

    private static final Map<String, String> ENDPOINTS = Map.of(
            "oss", "https://s3.oss-REGION.aliyuncs.com",
            "cosn", "https://cos.REGION.myqcloud.com",
            "obs", "https://obs.REGION.myhuaweicloud.com");

    private S3Schemes() {}

    /** Without an endpoint the scheme is kept, because S3A would ask AWS for a bucket of the same name. */
    static Location forHadoop(Location location, Map<String, String> hadoopKeys) {
        String scheme = schemeOf(location);
        return ENDPOINTS.containsKey(scheme)
                        && !hadoopKeys.getOrDefault(ENDPOINT_KEY, "").isBlank()
                ? new Location("s3a" + location.text().substring(scheme.length()))
                : location;
    }

    static Optional<String> exampleEndpoint(Location location) {
        return Optional.ofNullable(ENDPOINTS.get(schemeOf(location)));
    }

    private static String schemeOf(Location location) {
        return location.text().substring(0, location.text().indexOf(':'));
    }
}
