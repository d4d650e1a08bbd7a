package io.hudiexporter.model;

/** {@code Math.max} and {@code Math.min} for moments, durations and instant times. */
public final class Comparables {
    private Comparables() {}

    public static <T extends Comparable<? super T>> T max(T one, T other) {
        return one.compareTo(other) >= 0 ? one : other;
    }

    public static <T extends Comparable<? super T>> T min(T one, T other) {
        return one.compareTo(other) <= 0 ? one : other;
    }
}
