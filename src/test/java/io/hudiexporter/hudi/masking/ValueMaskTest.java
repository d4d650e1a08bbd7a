package io.hudiexporter.hudi.masking;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.model.Secrets;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.hudi.common.config.ConfigProperty;
import org.apache.hudi.common.table.HoodieTableConfig;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueMaskTest {
    private static final ValueMask EVERYTHING = new ValueMask(Set.of(), key -> true);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            basic.auth.user.info                             | bob:hunter2
            hoodie.write.commit.callback.http.custom.headers | Authorization:Bearer hunter2
            hoodie.write.commit.callback.http.api.key        | 123456
            ssl.keystore.key                                 | -----BEGIN PRIVATE KEY----- hunter2
            ssl.key.password                                 | 123456
            hoodie.datasource.hive_sync.pass                 | hunter2
            hoodie.datasource.hive_sync.password             | true
            sasl.jaas.config                                 | org.example.LoginModule
            fs.azure.account.key.lake.dfs.core.windows.net   | aHVudGVyMg==
            fs.azure.sas.data.lake                           | sv=1&sig=hunter2
            hoodie.aws.session.token                         | hunter2
            dbPwd                                            | 4711
            DB_PASS                                          | 4711
            dbpass                                           | 4711
            DBPWD                                            | 4711
            ssl.keystorepass                                 | 4711
            jdbc.pswd                                        | 4711
            card.pin                                         | 4711
            apikey                                           | 4711
            signingKey2                                      | 4711
            gpg.passphrase                                   | com.example.Hunter2
            slack.webhook                                    | https://hooks.example.com/T0/B0/hunter2
            """)
    void aKeyThatSuggestsASecretIsMaskedEvenUnderAWildcard(String key, String value) {
        assertThat(ValueMask.DEFAULT.value(key, value)).isEqualTo("***");
        assertThat(EVERYTHING.value(key, value)).isEqualTo("***");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            note                  | hunter2
            hoodie.table.comment  | hunter2
            id                    | AKIAIOSFODNN7EXAMPLE
            assertion             | eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.Hunter2
            words                 | correct.horse.Battery
            digits                | 12345678901234567890123456789012
            uuid                  | eeb8d96f-b1e4-49fd-bbf8-28ac514178e5
            options               | {"p": "hunter2"}
            login                 | scott/tiger@db
            """)
    void anyOtherValueIsMaskedUnlessItIsAskedFor(String key, String value) {
        assertThat(ValueMask.DEFAULT.value(key, value)).isEqualTo("***");
        assertThat(new ValueMask(Set.of(key), other -> false).value(key, value)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            hoodie.compact.inline                        | TRUE
            hoodie.parquet.max.file.size                 | 125829120
            hoodie.bloom.index.fpp                       | 1.0E-9
            cache.bypass                                 | true
            write.batch.size                             | 256MB
            hoodie.passthrough.mode                      | -1
            key.deserializer                             | org.apache.kafka.common.serialization.StringDeserializer
            hoodie.datasource.write.keygenerator.class   | org.apache.hudi.keygen.ComplexKeyGenerator
            hoodie.meta.sync.classes                     | org.example.hive.SyncTool,io.example.Other$Inner
            fs.s3a.aws.credentials.provider              | software.amazon.awssdk.auth.Provider
            hoodie.table.recordkey.fields                | token,password
            hoodie.bootstrap.base.path                   | abfss://data@account.example/lake
            hoodie.deltastreamer.keygen.timebased.timezone | GMT+8:00
            deltastreamer.checkpoint.key                 | orders,0:120,1:45
            streamer.checkpoint.key.v2                   | 20260601100000000#s3://lake/in/token=a/1.json
            _ingest.checkpoint                           | 2026-06-01T10:00:00Z
            _hudi_streaming_sink_checkpoint              | {"nightly":"12"}
            schema                                       | {"doc":"see http://wiki"},{"name":"password","doc":"ask me@example.com"}
            """)
    void whatIsHudisOrHarmlessIsShown(String key, String value) {
        assertThat(ValueMask.DEFAULT.value(key, value)).isEqualTo(value);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            s3a://AKID:hun/ter 2@bucket/old                          | s3a://***@bucket/old
            jdbc:mysql://bob:hun@ter2@db/x                           | jdbc:mysql://***@db/x
            https://hunter2@git.example.com/x                        | https://***@git.example.com/x
            jdbc:oracle:thin:scott/hunter2@db:1521:orcl              | jdbc:oracle:thin:***@db:1521:orcl
            jdbc:oracle:thin:scott/"hun@ter2"@//db/orcl              | jdbc:oracle:thin:***@//db/orcl
            jdbc:hive2://db/x;uid=bob;pwd=hunter2;ssl=true           | jdbc:hive2://db/x;uid=bob;pwd=***;ssl=true
            jdbc:sqlserver://db;Password={hun;ter 2};a=b             | jdbc:sqlserver://db;Password=***;a=b
            jdbc:db2://db:50000/x:password=hunter2;                  | jdbc:db2://db:50000/x:password=***;
            jdbc:hive2://db/x;trustStorePassword=hunter2             | jdbc:hive2://db/x;trustStorePassword=***
            wasbs://data@account.example/x?sv=1&sig=hunter2          | wasbs://data@account.example/x?sv=1&sig=***
            AccountName=lake;AccountKey=aHVudGVyMg==;Suffix=x        | AccountName=lake;AccountKey=***;Suffix=x
            {"url":"x","password": "hun\\"ter2","db.pwd":4711}        | {"url":"x","password": "***","db.pwd":"***"}
            host=db password='hun ter2' user=bob                     | host=db password=*** user=bob
            Module required username="bob" password="hun ter2";      | Module required username="bob" password=***;
            """)
    void aValueThatIsShownStillLosesItsCredentials(String value, String shown) {
        assertThat(ValueMask.DEFAULT.value("hoodie.bootstrap.base.path", value)).isEqualTo(shown);
        assertThat(ValueMask.DEFAULT.value("deltastreamer.checkpoint.key", value))
                .isEqualTo(shown);
        assertThat(EVERYTHING.value("source.url", value)).isEqualTo(shown);
        assertThat(ValueMask.DEFAULT.value("source.url", value)).isEqualTo("***");
        assertThat(Secrets.mayHoldSecret(value)).isTrue();
    }

    @Test
    void aLineThatMayBeTheRestOfAWrappedValueIsMasked() {
        assertThat(ValueMask.propertyKey("hunter2", "")).isEqualTo("***");
        assertThat(ValueMask.propertyKey("owner", "sales")).isEqualTo("owner");
        assertThat(ValueMask.propertyKey("hoodie.table.partition.fields", ""))
                .isEqualTo("hoodie.table.partition.fields");
    }

    @Test
    void everyTableSettingOfHudisIsShown() throws IllegalAccessException {
        List<String> keys = new ArrayList<>();
        List<ConfigProperty<?>> settings = new ArrayList<>(HoodieTableConfig.PERSISTED_CONFIG_LIST);
        for (Field field : HoodieTableConfig.class.getFields()) {
            if (field.getType() == ConfigProperty.class) {
                settings.add((ConfigProperty<?>) field.get(null));
            }
        }
        for (ConfigProperty<?> setting : settings) {
            keys.add(setting.key());
            keys.addAll(setting.getAlternatives());
        }

        assertThat(keys)
                .hasSizeGreaterThan(50)
                .filteredOn(key -> !ValueMask.DEFAULT.value(key, "text").equals("text"))
                .isEmpty();
    }
}
