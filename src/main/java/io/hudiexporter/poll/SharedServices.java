package io.hudiexporter.poll;

import io.hudiexporter.hudi.archive.ArchiveFiles;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.journal.Journal;
import io.hudiexporter.query.RequestReaders;
import org.jspecify.annotations.Nullable;

/**
 * What the polls of all tables use together.
 *
 * @param journal null for a single look, which keeps nothing
 */
public record SharedServices(
        ContentReader content,
        ArchiveFiles archiveFiles,
        RequestReaders requestReaders,
        @Nullable Journal journal) {

    public static SharedServices withJournal(@Nullable Journal journal) {
        ContentReader content = new ContentReader();
        ArchiveFiles archiveFiles = new ArchiveFiles(content);
        return new SharedServices(content, archiveFiles, new RequestReaders(content, archiveFiles), journal);
    }

    public SharedServices withoutJournal() {
        return new SharedServices(content, archiveFiles, requestReaders, null);
    }
}
