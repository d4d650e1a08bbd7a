package io.hudiexporter.model.state;

/**
 * What has piled up since the table services last ran.
 *
 * @param deltacommits since the last compaction
 * @param logWrites those of them that may have written log files
 * @param rewrites commits since the last clean that left an old version of a file behind
 */
public record ServiceBacklog(CommitCount deltacommits, CommitCount logWrites, CommitCount rewrites) {
    public static final ServiceBacklog NONE = new ServiceBacklog(CommitCount.NONE, CommitCount.NONE, CommitCount.NONE);
}
