-- query: events
SELECT
  i AS event_id,
  (pow(hash(i, 1) % 1000000 / 1e6, 2) * ${rows} / 12)::INT AS user_id,
  md5((hash(i, 2) % (${rows} // 6))::VARCHAR) AS session_id,
  TIMESTAMP '2025-03-01' + to_seconds(i * 30 * 86400 // ${rows}) AS ts,
  ['view', 'view', 'view', 'view', 'click', 'click', 'cart', 'buy', 'search', 'scroll'][1 + (hash(i, 3) % 10)::INT] AS kind,
  (pow(hash(i, 4) % 1000000 / 1e6, 3) * 50000)::INT AS product_id,
  'https://shop.example/c/' || hash(i, 5) % 300 || '/p/' || hash(i, 6) % 5000
    || '?ref=' || ['mail', 'ad', 'home'][1 + (hash(i, 7) % 3)::INT] AS url,
  CASE WHEN hash(i, 8) % 4 > 0 THEN hash(i, 9) % 100000 / 100 END::DOUBLE AS amount,
  ['US', 'US', 'US', 'DE', 'FR', 'IN', 'IN', 'BR', 'JP', 'GB', NULL][1 + (hash(i, 10) % 11)::INT] AS country,
  (hash(i, 11) % 30000)::INT AS millis,
  ['t' || hash(i, 12) % 50, 't' || hash(i, 13) % 500] AS tags,
  strftime(ts, '%Y-%m-%d') AS dt
FROM range(${rows}) t(i);

-- query: users
SELECT
  i AS id,
  ['free', 'free', 'free', 'plus', 'pro'][1 + (hash(i, 1) % 5)::INT] AS plan,
  DATE '2015-01-01' + (hash(i, 2) % 3700)::INT AS signup,
  'city' || hash(i, 3) % 4000 AS city
FROM range(${rows} // 12) t(i);

-- query: products
SELECT
  i AS id,
  'category' || hash(i, 1) % 40 AS category,
  'brand' || hash(i, 2) % 900 AS brand,
  (hash(i, 3) % 50000 / 100)::DECIMAL(10, 2) AS price
FROM range(50000) t(i);
