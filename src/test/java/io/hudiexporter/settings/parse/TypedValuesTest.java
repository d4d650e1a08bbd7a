package io.hudiexporter.settings.parse;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hudiexporter.model.Location;
import io.hudiexporter.testing.MadeUpTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TypedValuesTest {
    private static final PathParser PATHS = new PathParser(Path.of("/srv/work"), Path.of("/home/me"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            lake/                            | /srv/work/lake
            .                                | /srv/work
            ../a//b/./                       | /srv/a/b
            ~                                | /home/me
            ~/my lake                        | /home/me/my lake
            /l/t/.hoodie/                    | /l/t
            /l/t/.hoodie/timeline            | /l/t
            file:///l/my%20t+1               | /l/my t+1
            file:/l/100% done/.hoodie        | /l/100% done
            s3://bucket//lake/               | s3a://bucket/lake
            S3A://bucket/                    | s3a://bucket
            s3://bucket/a b%20/t/.hoodie     | s3a://bucket/a b%20/t
            hdfs://namenode:8020/user/me@x   | hdfs://namenode:8020/user/me@x
            hdfs:/lake                       | hdfs:///lake
            abfss://data@acct.example/lake   | abfss://data@acct.example/lake
            /l/dt=2026                       | /l/dt=2026
            """)
    void aPathAsPeopleTypeIt(String typed, String meant) {
        assertThat(PathArgument.parse(typed, PATHS)).isEqualTo(new PathArgument(null, new Location(meant)));
    }

    @Test
    void aNameGoesBeforeAnEqualsSignUnlessThatIsAFolder(@TempDir Path folder) throws IOException {
        Files.createDirectory(folder.resolve("region=eu"));
        PathParser paths = new PathParser(folder, Path.of("/home/me"));

        assertThat(PathArgument.parse("prod=~/a=b", paths))
                .isEqualTo(new PathArgument("prod", new Location("/home/me/a=b")));
        assertThat(PathArgument.parse("region=eu", paths))
                .isEqualTo(new PathArgument(null, new Location(folder + "/region=eu")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                             | a path is empty
            lake=                          | a path is empty
            s3:///lake                     | names no bucket
            file://data/lake               | write file:///data/lake
            https://s3.example/bucket      | is a web address
            s3://key:hunter2@bucket/lake   | holds a password
            abfss://c@a.example/x?sig=hunter2 | holds a password
            s3://key:hunter2/x@bucket/lake | holds a password
            """)
    void aPathThatCannotBeMeant(String typed, String message) {
        assertThatThrownBy(() -> PathArgument.parse(typed, PATHS))
                .isInstanceOf(SettingsException.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @CsvSource({
        "100ms, PT0.1S",
        "1h30m, PT90M",
        "1h 30m, PT90M",
        "1.5h, PT90M",
        "' 2 d ', PT48H",
        "1w, PT168H",
        "0, PT0S"
    })
    void durations(String typed, Duration meant) {
        assertThat(TimeParser.duration(typed)).isEqualTo(meant);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "5", "-1m", "1 month", "5min", "1M", "m", "1h30", "999999999999999y"})
    void notDurations(String typed) {
        assertThatThrownBy(() -> TimeParser.duration(typed))
                .isInstanceOf(SettingsException.class)
                .hasMessageStartingWith("\"" + typed + "\" is ");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-03-07T00:00:00Z",
                "2026-03-07T08:00:00.000+08:00",
                "2026-03-07T05:30+0530",
                "2026-03-07 00:00",
                "2026-03-07 00:00 UTC",
                "2026-03-07"
            })
    void moments(String typed) {
        assertThat(TimeParser.moment(typed)).isEqualTo(Instant.parse("2026-03-07T00:00:00Z"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"asia/shanghai", "+08:00", "UTC+8"})
    void zones(String typed) {
        assertThat(TimeParser.zone(typed).getRules().getOffset(MadeUpTable.START))
                .isEqualTo(ZoneOffset.ofHours(8));
    }
}
