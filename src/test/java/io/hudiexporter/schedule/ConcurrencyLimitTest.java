package io.hudiexporter.schedule;

import static org.assertj.core.api.Assertions.assertThat;

import io.hudiexporter.schedule.ConcurrencyLimit.Limits;
import io.hudiexporter.testing.Eventually;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConcurrencyLimitTest {
    private final AtomicLong nanos = new AtomicLong();
    private volatile Limits limits = new Limits(4, 4, true);
    private final ConcurrencyLimit limit = new ConcurrencyLimit("test", () -> limits, nanos::get);

    /** Its tasks block until they are let go. */
    private final class Store implements ConcurrencyLimit.Group {
        final Semaphore answers = new Semaphore(0);
        final AtomicInteger started = new AtomicInteger();
        final List<ConcurrencyLimit.Task> tasks = new ArrayList<>();
        Duration pause = Duration.ZERO;

        /** The limit asks this at each start, before {@code submit} returns, so the count needs no waiting. */
        @Override
        public Duration pauseAfterStart() {
            started.incrementAndGet();
            return pause;
        }

        Store submit(int count, boolean likelyToHang) {
            for (int i = 0; i < count; i++) {
                tasks.add(limit.submit(this, likelyToHang, () -> {
                    try {
                        answers.acquire();
                    } catch (InterruptedException closed) {
                        Thread.currentThread().interrupt();
                    }
                }));
            }
            return this;
        }
    }

    @AfterEach
    void close() {
        limit.close();
    }

    @Test
    void slowTasksKeepTheirPlacesHoweverLongTheyTake() {
        Store slow = new Store().submit(20, false);
        nanos.addAndGet(Duration.ofMinutes(5).toNanos());
        slow.submit(1, false);
        assertThat(slow.started).hasValue(4);

        slow.answers.release();
        Eventually.holds(() -> assertThat(slow.started).hasValue(5));
    }

    @Test
    void groupsShareTheTotalAndTakeTurns() {
        limits = new Limits(4, 3, false);
        Store first = new Store().submit(10, false);
        Store second = new Store().submit(10, false);
        assertThat(List.of(first.started.get(), second.started.get())).containsExactly(3, 1);

        first.answers.release();
        Eventually.holds(() -> assertThat(first.started).hasValue(4));
        nanos.addAndGet(Duration.ofSeconds(5).toNanos());
        first.answers.release();
        Eventually.holds(() ->
                assertThat(List.of(first.started.get(), second.started.get())).containsExactly(4, 2));
    }

    @Test
    void whenDeadStoresHoldEveryPlaceAnotherGetsOneBeyondTheTotal() {
        limits = new Limits(4, 3, true);
        List<Store> dead = List.of(new Store().submit(10, false), new Store().submit(10, false));
        Store well = new Store().submit(50, false);
        assertThat(well.started).hasValue(0);

        nanos.addAndGet(Duration.ofSeconds(1).toNanos());
        Eventually.holds(() -> assertThat(well.started).hasValue(1));
        well.answers.release(50);
        Eventually.holds(() -> assertThat(well.started).hasValue(50));
        assertThat(dead).map(store -> store.started.get()).containsExactly(3, 1);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStoreThatAnswersQuicklyDoesNotHandItsPlaceBackToDeadOnes(boolean likelyToHang) {
        limits = new Limits(2, 2, false);
        Store dead = new Store().submit(50, likelyToHang);
        Store alsoDead = new Store().submit(50, likelyToHang);
        Store well = new Store().submit(50, likelyToHang);
        well.answers.release(50);

        for (Store timingOut : List.of(dead, dead, alsoDead)) {
            int started = dead.started.get() + alsoDead.started.get();
            nanos.addAndGet(Duration.ofSeconds(15).toNanos());
            timingOut.answers.release();
            Eventually.holds(() ->
                    assertThat(dead.started.get() + alsoDead.started.get()).isGreaterThan(started));
        }

        assertThat(well.started).hasValue(50);
    }

    @Test
    void tasksThatAreLikelyToHangLeaveHalfOfThePlacesToTheRest() {
        List<Store> dead =
                List.of(new Store().submit(1, true), new Store().submit(9, true), new Store().submit(9, true));

        assertThat(dead).map(store -> store.started.get()).containsExactly(1, 1, 0);
        assertThat(new Store().submit(9, false).started).hasValue(2);
    }

    @Test
    void anAbandonedTaskFreesItsPlaceUntilTooManyThreadsAreLost() {
        Store dead = new Store().submit(100, false);
        dead.tasks.forEach(ConcurrencyLimit.Task::abandon);

        assertThat(dead.started).hasValue(4 + 16);
    }

    @Test
    void aGroupWaitsOutItsPauseAloneAndAReloadEndsIt() {
        Store paced = new Store();
        paced.pause = Duration.ofHours(1);
        assertThat(paced.submit(3, false).started).hasValue(1);
        assertThat(new Store().submit(1, false).started).hasValue(1);

        nanos.addAndGet(Duration.ofHours(1).toNanos());
        Eventually.holds(() -> assertThat(paced.started).hasValue(2));
        limit.followSettings();
        assertThat(paced.started).hasValue(3);
    }
}
