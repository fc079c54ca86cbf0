-- test: the last version of an order counts
ALTER TABLE raw_orders ADD PARTITION (day = '${day}') LOCATION '/landing/orders/${day}';
INSERT INTO raw_orders PARTITION (day = '${day}') VALUES
  (1, 'ann', 10.00, '2025-06-01 09:00:00'),
  (1, 'ann', 12.00, '2025-06-01 11:00:00'),
  (2, 'Ann', 0.50, '2025-06-01 10:00:00'),
  (3, 'bob', 7.25, '2025-06-01 10:30:00');
SOURCE ../daily_totals.hql;

SELECT customer, orders, total, loaded FROM daily_totals;
-- expect rows:
-- ann | 2 | 12.50 | 2025-06-02 03:00:00
-- bob | 1 | 7.25  | 2025-06-02 03:00:00

-- test: an order without a customer stops the job
ALTER TABLE raw_orders ADD PARTITION (day = '${day}') LOCATION '/landing/orders/${day}';
INSERT INTO raw_orders PARTITION (day = '${day}') VALUES (1, NULL, 10.00, '2025-06-01 09:00:00');
SOURCE ../daily_totals.hql;
-- expect error: customer IS NOT NULL

SELECT * FROM daily_totals;
-- expect no rows

-- test: running a day again changes nothing
dfs -put data/orders.csv /landing/orders/${day}/export.csv;
SOURCE ../daily_totals.hql;
SOURCE ../daily_totals.hql;

SELECT * FROM daily_totals ORDER BY total DESC;
-- expect rows in order from data/totals.csv
