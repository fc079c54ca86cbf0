package dev.skep.metastore.service;

import dev.skep.layout.PartitionValues;
import dev.skep.predicate.Range;
import dev.skep.predicate.ValueSet;
import dev.skep.type.Kind;
import dev.skep.type.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/// Which partitions a client wants.
///
/// @param test decides, by a partition's values
/// @param bounds by column's position: no partition outside them passes, so the catalog need not read it
record PartitionChoice(Predicate<List<String>> test, Map<Integer, ValueSet> bounds) {
    static PartitionChoice unbounded(Predicate<List<String>> test) {
        return new PartitionChoice(test, Map.of());
    }

    /// Bounded by what `range` makes of `text`, if that is exactly a value of a type that the catalog keeps in
    /// order.
    static PartitionChoice bounded(
            Predicate<List<String>> test, int position, Type type, String text, Function<Object, Range> range) {
        boolean ordered = type.kind().isInteger() || type.kind() == Kind.DATE || type.kind() == Kind.STRING;
        Object value = ordered ? PartitionValues.value(type, text) : null;
        return value == null || !PartitionValues.text(type, value).equals(text)
                ? unbounded(test)
                : new PartitionChoice(test, Map.of(position, ValueSet.of(range.apply(value))));
    }

    static PartitionChoice allOf(List<PartitionChoice> choices) {
        var bounds = new HashMap<Integer, ValueSet>();
        choices.forEach(
                each -> each.bounds.forEach((position, set) -> bounds.merge(position, set, ValueSet::intersect)));
        return new PartitionChoice(values -> choices.stream().allMatch(each -> each.test.test(values)), bounds);
    }

    /// @param choices at least one
    static PartitionChoice anyOf(List<PartitionChoice> choices) {
        var bounds = new HashMap<Integer, ValueSet>();
        for (int position : choices.getFirst().bounds.keySet()) {
            bounds.put(
                    position,
                    ValueSet.union(choices.stream()
                            .map(each -> each.bounds.getOrDefault(position, ValueSet.ALL))
                            .toList()));
        }
        return new PartitionChoice(values -> choices.stream().anyMatch(each -> each.test.test(values)), bounds);
    }
}
