package dev.skep.spark.executor;

import java.util.AbstractList;
import java.util.List;

/// A long list of lists, of which a task has only those from `first` on that are its own. The others seem empty.
final class Excerpt<T> extends AbstractList<List<T>> {
    private final int first;
    private final List<List<T>> known;

    Excerpt(int first, List<List<T>> known) {
        this.first = first;
        this.known = known;
    }

    List<List<T>> known() {
        return known;
    }

    @Override
    public List<T> get(int index) {
        return index < first ? List.of() : known.get(index - first);
    }

    @Override
    public int size() {
        return first + known.size();
    }
}
