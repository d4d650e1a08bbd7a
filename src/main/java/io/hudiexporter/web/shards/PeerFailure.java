package io.hudiexporter.web.shards;

/** Another shard gave no usable answer. The message says why, to follow the words "Shard 2: ". */
final class PeerFailure extends Exception {
    PeerFailure(String reason) {
        super(reason, null, false, false);
    }
}
