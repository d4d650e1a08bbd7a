package io.hudiexporter.journal.json;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hudiexporter.model.timeline.InstantSummary;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonRowsTest {
    private final JsonRows json = new JsonRows();

    @Test
    void theStoredReasonOfAnUnreadableFileGivesItsCause() {
        assertThat(List.of("was deleted before it could be read", "cannot be opened: permission denied", "is empty"))
                .map(reason ->
                        (InstantSummary.Unreadable) new JsonSummary.Unreadable("f", reason, null).toModel(List.of()))
                .extracting(InstantSummary.Unreadable::cause)
                .containsExactly(
                        InstantSummary.Unreadable.Cause.DELETED,
                        InstantSummary.Unreadable.Cause.DENIED,
                        InstantSummary.Unreadable.Cause.DAMAGED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "garbage",
                "null",
                "{}",
                "{}\n[]",
                "null\n[null]",
                "{'kind':'CLEAN','time':1,'text':'no title'}",
                "{'kind':'CLEAN','time':null,'title':'t','text':'t'}",
                "{'kind':'UNKNOWN','time':1,'title':'t','text':'t'}"
            })
    void aRowThatIsNotWholeIsRefused(String row) {
        assertThatThrownBy(() -> json.decodeEvent(row.replace('\'', '"'))).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> json.decodeState(row.replace('\'', '"'))).isInstanceOf(IOException.class);
    }
}
