package io.hudiexporter.diagnosis.remedy;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class QuotingTest {
    @Test
    void aPathStaysTextInSql() {
        assertThat(SparkSql.literal("/l/o'x\\y\n${env:HOME}$1")).isEqualTo("'/l/o\\'x\\\\y\\u000a\\u0024{env:HOME}$1'");
    }

    @Test
    void aPathStaysOneWordInTheCli() {
        assertThat(HudiCli.quoted("s3a://b/a.db/t=1")).isEqualTo("s3a://b/a.db/t=1");
        assertThat(HudiCli.quoted("/l/a \"b\"\n$(c)`d`\\")).isEqualTo("\"/l/a \\\"b\\\"\\u000a\\$(c)\\`d\\`\\\\\"");
    }
}
