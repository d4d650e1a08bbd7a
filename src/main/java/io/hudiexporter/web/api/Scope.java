package io.hudiexporter.web.api;

import io.hudiexporter.model.Labelled;
import io.hudiexporter.web.http.QueryParameters;

/** Whose tables an answer covers. */
enum Scope implements Labelled {
    SHARD,
    FLEET;

    static Scope of(QueryParameters parameters) {
        return parameters.choice("scope", Scope.class).orElse(SHARD);
    }
}
