-- query: daily users
SELECT dt, count(DISTINCT user_id)
FROM events
GROUP BY dt;

-- query: pivot
SELECT dt, country, sum(CASE WHEN kind = 'view' THEN 1 ELSE 0 END),
  sum(CASE WHEN kind = 'buy' THEN amount END), avg(millis), max(amount)
FROM events
GROUP BY dt, country;

-- query: two distinct counts
SELECT country, count(DISTINCT user_id), count(DISTINCT session_id), count(*)
FROM events
WHERE dt >= '2025-03-20'
GROUP BY country;

-- query: top pages
SELECT url, count(*) n
FROM events
WHERE dt < '2025-03-11'
GROUP BY url
ORDER BY n DESC, url
LIMIT 20;

-- query: star join
SELECT p.category, u.plan, sum(e.amount), count(*)
FROM events e
JOIN users u ON e.user_id = u.id
JOIN products p ON e.product_id = p.id
WHERE e.kind = 'buy'
GROUP BY p.category, u.plan;

-- query: selective star join
SELECT u.city, sum(p.price)
FROM events e
JOIN users u ON e.user_id = u.id
JOIN products p ON e.product_id = p.id
WHERE p.brand = 'brand7' AND u.plan = 'pro'
GROUP BY u.city;

-- query: latest row
SELECT count(*), sum(millis), max(length(url))
FROM (
  SELECT *, row_number() OVER (PARTITION BY user_id ORDER BY ts DESC, event_id DESC) rn
  FROM events) t
WHERE rn = 1;

-- query: sessions by gap
SELECT sum(CASE WHEN gap IS NULL OR gap > 1800 THEN 1 ELSE 0 END)
FROM (
  SELECT unix_timestamp(ts) - lag(unix_timestamp(ts)) OVER (PARTITION BY user_id ORDER BY ts) gap
  FROM events) t;
-- for: duckdb
SELECT sum(CASE WHEN gap IS NULL OR gap > 1800 THEN 1 ELSE 0 END)
FROM (
  SELECT epoch(ts) - lag(epoch(ts)) OVER (PARTITION BY user_id ORDER BY ts) gap
  FROM events) t;

-- query: group by session
SELECT count(*), avg(n), max(s)
FROM (
  SELECT session_id, count(*) n, sum(millis) s, min(ts) a, max(ts) b
  FROM events
  GROUP BY session_id) t
WHERE b > a;

-- query: anti join
SELECT u.plan, count(*)
FROM users u
LEFT JOIN (
  SELECT DISTINCT user_id
  FROM events
  WHERE kind = 'buy') b ON u.id = b.user_id
WHERE b.user_id IS NULL
GROUP BY u.plan;

-- query: explode
SELECT t, count(*)
FROM events LATERAL VIEW explode(tags) x AS t
GROUP BY t;
-- for: duckdb
SELECT t, count(*)
FROM (
  SELECT unnest(tags) t
  FROM events)
GROUP BY t;

-- query: percentile
SELECT kind, percentile(millis, 0.95)
FROM events
GROUP BY kind;
-- for: duckdb
SELECT kind, quantile_cont(millis, 0.95)
FROM events
GROUP BY kind;

-- query: rollup
SELECT country, kind, dt, count(*), sum(amount)
FROM events
GROUP BY ROLLUP(country, kind, dt);

-- query: by hour
SELECT hour(ts), count(*), sum(amount)
FROM events
WHERE country = 'DE'
GROUP BY hour(ts);

-- query: LIKE
SELECT count(*)
FROM events
WHERE url LIKE '%/p/42?%' AND kind IN ('click', 'cart');

-- query: one user
SELECT event_id, url, session_id
FROM events
WHERE user_id = 77777;

-- query: self join
SELECT count(*), sum(b.amount)
FROM events a
JOIN events b ON a.session_id = b.session_id
WHERE a.kind = 'cart' AND b.kind = 'buy' AND b.ts > a.ts;

-- query: full join
SELECT count(*), sum(coalesce(a.n, 0) - coalesce(b.n, 0))
FROM (
  SELECT user_id, count(*) n
  FROM events
  WHERE dt < '2025-03-15'
  GROUP BY user_id) a
FULL JOIN (
  SELECT user_id, count(*) n
  FROM events
  WHERE dt >= '2025-03-15'
  GROUP BY user_id) b ON a.user_id = b.user_id;

-- query: top rows
SELECT event_id, url, amount
FROM events
ORDER BY amount DESC NULLS LAST, event_id
LIMIT 100;

-- query: collect_set
SELECT avg(size(s))
FROM (
  SELECT user_id, collect_set(kind) s
  FROM events
  GROUP BY user_id) t;
-- for: duckdb
SELECT avg(len(s))
FROM (
  SELECT user_id, list(DISTINCT kind) s
  FROM events
  GROUP BY user_id) t;

-- query: top products
SELECT sum(n), count(*)
FROM (
  SELECT n, rank() OVER (PARTITION BY country ORDER BY n DESC) r
  FROM (
    SELECT country, product_id, count(*) n
    FROM events
    GROUP BY country, product_id) a) b
WHERE r <= 10;

-- query: IN subquery
SELECT count(*), sum(amount)
FROM events
WHERE user_id IN (
  SELECT id
  FROM users
  WHERE city = 'city17');

-- query: split
SELECT split(url, '/')[4] c, count(*)
FROM events
WHERE dt < '2025-03-08'
GROUP BY split(url, '/')[4];
-- for: duckdb
SELECT string_split(url, '/')[5] c, count(*)
FROM events
WHERE dt < '2025-03-08'
GROUP BY 1;

-- query: top of each group
SELECT sum(amount), count(*)
FROM (
  SELECT amount, row_number() OVER (PARTITION BY country, kind ORDER BY amount DESC NULLS LAST) r
  FROM events) t
WHERE r <= 3;

-- query: running total
SELECT max(s)
FROM (
  SELECT sum(millis) OVER (PARTITION BY product_id ORDER BY event_id) s
  FROM events) t;

-- query: cohorts
SELECT year(u.signup), month(u.signup), count(DISTINCT e.user_id), stddev_samp(e.amount)
FROM events e
JOIN users u ON u.id = e.user_id
GROUP BY year(u.signup), month(u.signup);

-- query: UNION
SELECT count(*)
FROM (
  SELECT user_id, product_id
  FROM events
  WHERE kind = 'click'
  UNION SELECT user_id, product_id
  FROM events
  WHERE kind = 'cart') t;

-- query: share of total
SELECT max(amount / total)
FROM (
  SELECT amount, sum(amount) OVER (PARTITION BY country) total
  FROM events) t;
