package io.hudiexporter.web.shards;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AnswerBudgetTest {
    private static final long MIB = 1 << 20;

    private final AnswerBudget budget = new AnswerBudget(4 * MIB);

    @Test
    void largeAnswersLeaveRoomForSmallOnesWhichAreLimitedToo() {
        assertThat(budget.newShare().take(3 * MIB)).isTrue();
        assertThat(budget.newShare().take(MIB)).isFalse();
        assertThat(budget.newShare().take(MIB - 1)).isTrue();
        assertThat(budget.newShare().take(2)).isFalse();
    }

    @Test
    void aRequestThatHasEndedHoldsNothingAndTakesNoMore() {
        AnswerBudget.Share share = budget.newShare();
        assertThat(share.take(3 * MIB)).isTrue();
        share.close();
        share.giveBack(MIB);

        assertThat(share.take(1)).isFalse();
        assertThat(budget.newShare().take(3 * MIB + 1)).isFalse();
        assertThat(budget.newShare().take(3 * MIB)).isTrue();
    }
}
