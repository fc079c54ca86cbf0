-- The nightly job: skep --hivevar day=2025-06-01 -f daily_totals.hql
ALTER TABLE raw_orders ADD IF NOT EXISTS PARTITION (day = '${day}') LOCATION '/landing/orders/${day}';

-- An order is exported again whenever it changes. Its last version counts.
INSERT OVERWRITE TABLE daily_totals PARTITION (day = '${day}')
SELECT lower(customer), count(*), sum(amount), current_timestamp
FROM (
  SELECT *, row_number() OVER (PARTITION BY id ORDER BY changed DESC) AS version
  FROM raw_orders
  WHERE day = '${day}') versions
WHERE version = 1
GROUP BY lower(customer);
