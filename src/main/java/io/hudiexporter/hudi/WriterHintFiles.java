package io.hudiexporter.hudi;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.hudiexporter.hudi.listing.TableDetector;
import io.hudiexporter.model.Location;
import io.hudiexporter.model.state.AuxiliaryFiles;
import io.hudiexporter.model.timeline.StoredFile;
import io.hudiexporter.model.timeline.TableIdentity;
import io.hudiexporter.storage.Entry;
import io.hudiexporter.storage.Storage;
import io.hudiexporter.storage.StorageException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads the files that show which engine writes a table, and which kind of record index it has. */
public final class WriterHintFiles {

    private static final ObjectMapper JSON = new ObjectMapper();

    private WriterHintFiles() {}

    /** Costs one listing. A table that may have a partitioned record index costs another, and a read. */
    public static AuxiliaryFiles.WriterHints read(Storage storage, Location table, @Nullable TableIdentity identity)
            throws StorageException {
        Location root = table.child(TableDetector.HOODIE_FOLDER);
        boolean flink = storage.listIfThere(root.child(".aux")).orElse(List.of()).stream()
                .map(Entry::name)
                .anyMatch(name -> name.startsWith("ckp_meta") || name.startsWith("view_storage_conf"));
        return new AuxiliaryFiles.WriterHints(
                flink,
                identity != null
                                && identity.version() >= AuxiliaryFiles.RecordIndex.FIRST_VERSION_WITH_BOTH
                                && identity.hasMetadataPartition("record_index")
                        ? recordIndex(storage, root.child(".index_defs"))
                        : AuxiliaryFiles.RecordIndex.GLOBAL);
    }

    /** An index that was built before an upgrade has no definition, and is global. */
    private static AuxiliaryFiles.RecordIndex recordIndex(Storage storage, Location folder) throws StorageException {
        for (Entry entry : storage.listIfThere(folder).orElse(List.of())) {
            StoredFile file = entry.name().equals("index.json") ? entry.asFileIn(folder) : null;
            if (file != null) {
                try (InputStream in = storage.open(file)) {
                    JsonNode definitions = JSON.readTree(in).path("indexDefinitions");
                    if (definitions.isMissingNode()) {
                        return AuxiliaryFiles.RecordIndex.UNKNOWN;
                    }
                    return definitions
                                    .at("/record_index/indexOptions/isPartitioned")
                                    .asBoolean()
                            ? AuxiliaryFiles.RecordIndex.PARTITIONED
                            : AuxiliaryFiles.RecordIndex.GLOBAL;
                } catch (JsonProcessingException damaged) {
                    return AuxiliaryFiles.RecordIndex.UNKNOWN;
                } catch (IOException e) {
                    throw StorageException.of(file.location(), e);
                }
            }
        }
        return AuxiliaryFiles.RecordIndex.GLOBAL;
    }
}
