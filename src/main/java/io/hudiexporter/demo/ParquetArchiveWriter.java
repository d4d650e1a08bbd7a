package io.hudiexporter.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.hudiexporter.demo.Recording.InstantFile;
import io.hudiexporter.demo.TarFiles.RecordedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes the archive of layout 2: Parquet files with a row for each instant, and a manifest that names them. */
final class ParquetArchiveWriter implements ArchiveWriter {
    private static final int KEPT_MANIFESTS = 3;
    private static final MessageType ROW = MessageTypeParser.parseMessageType("""
            message HoodieLSMTimelineInstant {
              optional binary instantTime (STRING);
              optional binary completionTime (STRING);
              optional binary action (STRING);
              optional binary metadata;
              optional binary plan;
            }
            """);

    private final Path folder;
    private final Deque<String> files = new ArrayDeque<>();
    private int runs;

    ParquetArchiveWriter(Path table) {
        this.folder = table.resolve(".hoodie/timeline/history");
    }

    @Override
    public void write(List<List<InstantFile>> instants, Instant now) throws IOException {
        String name = instants.get(0).get(0).name().time() + "_"
                + instants.get(instants.size() - 1).get(0).name().time() + "_0.parquet";
        Path partial = Files.createDirectories(folder).resolve(name + ".partial");
        try (ParquetWriter<Group> rows = ExampleParquetWriter.builder(new LocalOutputFile(partial))
                .withConf(new PlainParquetConfiguration())
                .withType(ROW)
                .build()) {
            for (List<InstantFile> instant : instants) {
                rows.write(rowOf(instant));
            }
        }
        Files.setLastModifiedTime(partial, FileTime.from(now));
        Files.move(partial, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        files.add(name);
        String expired = files.size() > KEPT_FILES ? files.remove() : null;
        writeManifest(now);
        if (expired != null) {
            Files.deleteIfExists(folder.resolve(expired));
        }
    }

    private static Group rowOf(List<InstantFile> states) {
        InstantFile completed = states.get(states.size() - 1);
        Group row = new SimpleGroup(ROW)
                .append("instantTime", completed.name().time())
                .append("completionTime", requireNonNull(completed.name().completionTime()))
                .append("action", completed.name().action().label())
                .append(
                        "metadata",
                        Binary.fromConstantByteArray(completed.file().content()));
        InstantFile first = states.get(0);
        return states.size() > 1 && !first.name().action().isWrite()
                ? row.append("plan", Binary.fromConstantByteArray(first.file().content()))
                : row;
    }

    private void writeManifest(Instant now) throws IOException {
        ObjectNode manifest = JsonNodeFactory.instance.objectNode();
        ArrayNode named = manifest.putArray("files");
        files.forEach(name -> named.addObject().put("fileName", name));
        runs++;
        new RecordedFile("manifest_" + runs, manifest.toString().getBytes(UTF_8), now).writeBelow(folder);
        Files.deleteIfExists(folder.resolve("manifest_" + (runs - KEPT_MANIFESTS)));
    }
}
