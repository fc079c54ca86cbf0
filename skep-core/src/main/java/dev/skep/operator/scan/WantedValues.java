package dev.skep.operator.scan;

import dev.skep.plan.Scan;
import dev.skep.predicate.ValueSet;
import java.util.HashMap;
import java.util.Map;

/// The values that a scan's columns must have for a row to be of use, as its run-time filters narrow them.
public final class WantedValues {
    private final Scan scan;
    private final Map<Integer, ValueSet> byColumn;

    public WantedValues(Scan scan) {
        this.scan = scan;
        byColumn = new HashMap<>(scan.wanted());
    }

    public void narrow(Scan.RuntimeFilter edge, KeyFilter keys) {
        if (!keys.values().equals(ValueSet.ALL)) {
            byColumn.merge(edge.column(), keys.values(), ValueSet::intersect);
        }
    }

    /// By position in the scan's columns.
    Map<Integer, ValueSet> byColumn() {
        return byColumn;
    }

    /// Run-time filters can rule out partitions that planning had to keep.
    public boolean mayBeIn(Scan.Split split) {
        for (Scan.RuntimeFilter edge : scan.runtimeFilters()) {
            ValueSet values = byColumn.getOrDefault(edge.column(), ValueSet.ALL);
            if (values.isEmpty()
                    || (scan.columns().get(edge.column()) instanceof Scan.Source.PartitionKey key
                            && !values.contains(split.partitionValues().get(key.position())))) {
                return false;
            }
        }
        return true;
    }
}
