package io.hudiexporter.web.shards;

import io.hudiexporter.model.Labelled;
import io.hudiexporter.web.http.QueryParameters;

/** Whose tables an answer covers. */
public enum Scope implements Labelled {
    SHARD,
    FLEET;

    public static Scope of(QueryParameters parameters) {
        return parameters.choice("scope", Scope.class).orElse(SHARD);
    }
}
