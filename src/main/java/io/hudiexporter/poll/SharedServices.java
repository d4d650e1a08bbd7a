package io.hudiexporter.poll;

import io.hudiexporter.hudi.archive.ArchiveFiles;
import io.hudiexporter.hudi.content.ContentReader;
import io.hudiexporter.journal.Journal;
import io.hudiexporter.query.RequestReaders;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * What the polls of all tables use together.
 *
 * @param journal null for a single look, which keeps nothing
 * @param outOfMemory completes with the message of the first poll that runs out of memory
 */
public record SharedServices(
        ContentReader content,
        ArchiveFiles archiveFiles,
        RequestReaders requestReaders,
        @Nullable Journal journal,
        CompletableFuture<String> outOfMemory) {
    public static SharedServices withJournal(@Nullable Journal journal) {
        ContentReader content = new ContentReader();
        ArchiveFiles archiveFiles = new ArchiveFiles(content);
        return new SharedServices(
                content, archiveFiles, new RequestReaders(content, archiveFiles), journal, new CompletableFuture<>());
    }

    public SharedServices withoutJournal() {
        return new SharedServices(content, archiveFiles, requestReaders, null, outOfMemory);
    }
}
