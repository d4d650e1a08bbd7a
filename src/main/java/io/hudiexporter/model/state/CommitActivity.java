package io.hudiexporter.model.state;

import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;

/**
 * The quarter hours in which a table committed, for some three weeks up to its newest commit.
 *
 * @param newestSlot in quarter hours since the epoch
 * @param slots bit {@code n} stands for the {@code n}th quarter hour before that
 */
public record CommitActivity(long newestSlot, BigInteger slots) {
    public static final CommitActivity NONE = new CommitActivity(0, BigInteger.ZERO);
    public static final Duration REACH = Duration.ofDays(22);

    public static final Duration SLOT = Duration.ofMinutes(15);
    private static final int SLOTS = (int) REACH.dividedBy(SLOT);

    public CommitActivity with(Collection<Instant> commits) {
        long newest = commits.stream().mapToLong(CommitActivity::slotOf).reduce(newestSlot, Math::max);
        int shift = (int) Math.min(newest - newestSlot, SLOTS);
        BigInteger next = slots.and(lowestBits(SLOTS - shift)).shiftLeft(shift);
        for (long age : commits.stream()
                .mapToLong(commit -> newest - slotOf(commit))
                .distinct()
                .toArray()) {
            next = age < SLOTS ? next.setBit((int) age) : next;
        }
        return new CommitActivity(newest, next);
    }

    /** In any quarter hour that begins between two moments. */
    public boolean anyBetween(Instant from, Instant to) {
        long youngest = Math.max(0, newestSlot - slotOf(to));
        long oldest = Math.min(SLOTS - 1L, newestSlot - slotOf(from.minusSeconds(1)) - 1);
        return youngest <= oldest
                && slots.shiftRight((int) youngest)
                                .and(lowestBits((int) (oldest - youngest + 1)))
                                .signum()
                        > 0;
    }

    public Optional<Instant> oldest() {
        return slots.signum() == 0
                ? Optional.empty()
                : Optional.of(Instant.EPOCH.plus(SLOT.multipliedBy(newestSlot - slots.bitLength() + 1)));
    }

    private static long slotOf(Instant moment) {
        return moment.getEpochSecond() / SLOT.toSeconds();
    }

    private static BigInteger lowestBits(int count) {
        return BigInteger.ONE.shiftLeft(count).subtract(BigInteger.ONE);
    }
}
