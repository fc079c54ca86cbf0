package dev.skep.operator;

import java.io.Serializable;

/// A piece of a stage's work: slices `from` up to `to` of one leaf, or of all of them.
///
/// @param number its place among the stage's pieces, which is the order of their rows
/// @param leaf a position in [Pipeline#leaves]
public record Slice(int number, int leaf, int from, int to) implements Serializable {
    public static final int EVERY_LEAF = -1;

    public static final Slice EVERYTHING = new Slice(0, EVERY_LEAF, 0, Integer.MAX_VALUE);

    public boolean isOfEveryLeaf() {
        return leaf == EVERY_LEAF;
    }
}
