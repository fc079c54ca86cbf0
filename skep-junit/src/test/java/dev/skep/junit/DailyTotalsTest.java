package dev.skep.junit;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

// The example in docs/testing.md.
@WithSkep(scripts = "../examples/testing/schema.hql", variables = "day=2025-06-01", clock = "2025-06-02 03:00:00")
class DailyTotalsTest {
    @Test
    void addsUpEachCustomersOrders(TestWarehouse warehouse) {
        warehouse.sandbox().write("/landing/orders/2025-06-01/export.csv", """
                id,customer,amount,changed
                1,ann,10.00,2025-06-01 09:00:00
                2,ann,2.50,2025-06-01 10:00:00
                """);

        warehouse.runFile(Path.of("../examples/testing/daily_totals.hql"));

        warehouse.assertRows("SELECT customer, orders, total FROM daily_totals", "ann | 2 | 12.50");
    }
}
