-- The launcher runs this once for each build, and caches every class that it loads. Whatever short scripts often do
-- belongs here: what is missing still works, but starts more slowly.
CREATE DATABASE training;
USE training;

CREATE TABLE readings (id INT, site STRING, amount DECIMAL(9,2), ratio DOUBLE, day DATE, seen TIMESTAMP, valid BOOLEAN)
  PARTITIONED BY (year INT)
  CLUSTERED BY (id) INTO 2 BUCKETS
  ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
INSERT INTO readings PARTITION (year) VALUES
  (1, 'a', 1.5, 0.5, '2024-01-02', '2024-01-02 03:04:05', true, 2024),
  (2, 'b', 2.5, 1e2, '2025-01-02', '2025-01-02 03:04:05', false, 2025);
INSERT INTO readings PARTITION (year = 2025) VALUES (3, NULL, 3, 3, NULL, NULL, NULL);

SELECT * FROM readings WHERE year = 2025 AND id = 2;
SELECT site, count(*), sum(amount), avg(ratio), min(day), max(id) FROM readings GROUP BY site ORDER BY site LIMIT 5;
SELECT id, concat(upper(site), '-', substr(day, 1, 4)), year(day), round(amount * 2 / 3, 1), coalesce(ratio, 0),
  CASE WHEN valid THEN 'yes' ELSE 'no' END, CAST(id AS STRING), regexp_extract(INPUT__FILE__NAME, '[^/]+$', 0)
FROM readings TABLESAMPLE (BUCKET 1 OUT OF 2)
WHERE site LIKE '%a%' OR id IN (2, 3) OR amount BETWEEN 1 AND 2 OR seen IS NULL;
EXPLAIN SELECT DISTINCT site FROM readings WHERE year > 2024;

CREATE TABLE sites AS SELECT DISTINCT site, array(id) AS ids, map(site, id) AS names FROM readings WHERE id < 3;
CREATE VIEW busy AS SELECT site FROM readings GROUP BY site HAVING count(DISTINCT id) > 0;
WITH ranked AS (SELECT *, row_number() OVER (PARTITION BY site ORDER BY amount DESC) AS place FROM readings)
SELECT r.id, s.names, one
FROM ranked r LEFT JOIN (SELECT * FROM sites LATERAL VIEW explode(ids) e AS one) s ON r.site = s.site
WHERE place = 1 AND r.site IN (SELECT site FROM busy)
UNION ALL SELECT 0, map('x', 0), 0;

INSERT OVERWRITE DIRECTORY '${folder}/out' SELECT id, site FROM readings;
CREATE EXTERNAL TABLE outside (id INT, site STRING) LOCATION '${folder}/out';
CREATE TABLE loaded LIKE outside;
LOAD DATA LOCAL INPATH '${folder}/out' OVERWRITE INTO TABLE loaded;
INSERT OVERWRITE TABLE loaded SELECT o.id, o.site FROM outside o JOIN loaded l ON o.id = l.id;

CREATE TABLE in_parquet STORED AS PARQUET AS SELECT * FROM readings;
CREATE TABLE in_orc STORED AS ORC AS SELECT * FROM readings;
SELECT p.*, o.* FROM in_parquet p JOIN in_orc o ON p.id = o.id WHERE p.site > 'a' AND o.amount > 1;

CREATE TABLE in_csv STORED AS CSV AS SELECT * FROM readings;
CREATE TABLE in_json STORED AS JSONFILE AS SELECT * FROM readings;
CREATE TABLE in_snappy STORED AS PARQUET TBLPROPERTIES ('parquet.compression' = 'SNAPPY') AS SELECT * FROM in_csv;
SELECT id, day FROM in_json EXCEPT SELECT id, day FROM in_snappy WHERE amount > 2;
SELECT trim(lower(site)), date_format(seen, 'yyyy-MM'), datediff(day, '2020-01-01'), nvl(split(site, ',')[0], ''),
  if(valid, length(site), 0), regexp_replace(site, 'a+', 'b'), get_json_object('{"a":1}', '$.a'),
  lag(amount) OVER (ORDER BY id), sum(amount) OVER (PARTITION BY site ORDER BY day)
FROM readings r WHERE NOT EXISTS (SELECT 1 FROM loaded l WHERE l.id = r.id + 5) AND amount < (SELECT max(id) FROM loaded);

MSCK REPAIR TABLE readings;
ALTER TABLE readings ADD PARTITION (year = 2026);
SHOW TABLES;
SHOW PARTITIONS readings;
DESCRIBE readings;
DROP TABLE readings;

-- The cache also keeps how often each method and branch ran, so that the JIT compiler need not find out again. That
-- takes enough rows to make the loops of scans, aggregates, joins and writes hot.
CREATE TABLE many ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' AS
SELECT CAST(n AS BIGINT) AS id, n % 1000 AS kind, CAST(n % 9973 / 7 AS DECIMAL(12,2)) AS amount,
  date_add('2020-01-01', n % 1500) AS day, concat('site ', n % 7) AS site, md5(CAST(n AS STRING)) AS note
FROM (SELECT a * 1000 + b AS n FROM (SELECT 1) one
  LATERAL VIEW posexplode(split(space(599), ' ')) x AS a, unused
  LATERAL VIEW posexplode(split(space(999), ' ')) y AS b, unused_too) numbers;
CREATE TABLE laid_out (id BIGINT, kind INT, amount DECIMAL(12,2), day DATE, site STRING, note STRING)
  CLUSTERED BY (id) SORTED BY (id) INTO 4 BUCKETS STORED AS PARQUET;
INSERT INTO laid_out SELECT * FROM many;
SELECT site, count(*), sum(amount * (1 - amount)), avg(amount) FROM many WHERE day < '2023-06-01' GROUP BY site;
SELECT count(*) FROM many WHERE note LIKE '%abc%' AND kind BETWEEN 5 AND 900;
SELECT l.id, sum(m.amount) AS total FROM laid_out l JOIN many m ON l.id = m.id WHERE l.day > '2020-06-01'
GROUP BY l.id ORDER BY total DESC LIMIT 3;
CREATE TABLE kinds STORED AS PARQUET AS SELECT DISTINCT kind, concat('family ', kind % 20) AS family FROM many;
CREATE TABLE striped STORED AS ORC AS SELECT id, kind, amount, day, site FROM laid_out;
SELECT site, year(day), count(*), count(DISTINCT kind), sum(amount * 2), min(day), max(amount) FROM laid_out
WHERE day BETWEEN '2020-03-01' AND '2023-12-01' AND amount < 1300 GROUP BY site, year(day);
SELECT k.family, s.site, sum(CASE WHEN l.note LIKE 'a%' THEN l.amount * s.amount ELSE 0 END)
FROM laid_out l, striped s, kinds k
WHERE l.id = s.id AND l.kind = k.kind AND k.family <> 'family 3' AND s.site IN ('site 1', 'site 2', 'site 4')
GROUP BY k.family, s.site ORDER BY 3 DESC LIMIT 3;
SELECT max(note) FROM (
  SELECT upper(substr(note, 2, 9)) AS note, row_number() OVER (PARTITION BY kind ORDER BY day DESC) AS place FROM laid_out
) ranked WHERE place = 1;
