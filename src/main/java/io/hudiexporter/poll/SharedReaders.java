package io.hudiexporter.poll;

import io.hudiexporter.hudi.archive.ArchiveFiles;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.journal.Journal;
import io.hudiexporter.query.RequestReaders;
import org.jspecify.annotations.Nullable;

/**
 * What all tables of a fleet use together.
 *
 * @param journal null for a single look, which keeps nothing
 */
public record SharedReaders(
        ContentReader content,
        ArchiveFiles archiveFiles,
        RequestReaders requestReaders,
        @Nullable Journal journal) {

    public static SharedReaders keepingTo(@Nullable Journal journal) {
        ContentReader content = new ContentReader();
        ArchiveFiles archiveFiles = new ArchiveFiles(content);
        return new SharedReaders(content, archiveFiles, new RequestReaders(content, archiveFiles), journal);
    }

    public SharedReaders withoutJournal() {
        return new SharedReaders(content, archiveFiles, requestReaders, null);
    }
}
