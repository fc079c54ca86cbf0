-- A small warehouse with one of everything that the console draws.
CREATE DATABASE apiary;
USE apiary;

CREATE TABLE hives (id INT, apiary STRING COMMENT 'Where it stands', queen_year INT)
COMMENT 'One row for each colony'
CLUSTERED BY (id) SORTED BY (id) INTO 24 BUCKETS STORED AS ORC;
INSERT INTO hives
SELECT pos, array('Orchard', 'Heather moor', 'Lime avenue', 'Clover field', 'Rooftop', 'Chestnut wood')[pos % 6], 2022 + pos % 4
FROM (SELECT posexplode(split(space(239), ' '))) t;

CREATE TABLE flights (hive INT COMMENT 'The colony', bee BIGINT, flower STRING, metres INT, nectar DECIMAL(5,1) COMMENT 'In milligrams')
COMMENT 'Every foraging flight of the season'
PARTITIONED BY (week DATE) CLUSTERED BY (hive) INTO 16 BUCKETS STORED AS PARQUET;
-- The season swells and fades, and hive 7 is far busier than the rest.
INSERT INTO flights
SELECT if(f.pos % 5 = 0, 7, crc32(concat(w.pos, '/', f.pos)) % 240), pmod(f.pos * 7919 + w.pos * 104729, 99991),
  array('lime', 'clover', 'heather', 'apple', 'borage', 'ivy', 'bramble')[cast(crc32(concat(f.pos, w.pos)) % 7 AS INT)],
  50 + pmod(f.pos * 31 + w.pos, 2900), 8 + pmod(f.pos * 17 + w.pos * 3, 410) / 10, date_add('2025-03-03', 7 * w.pos)
FROM (SELECT posexplode(split(space(25), ' '))) w, (SELECT posexplode(split(space(39999), ' '))) f
WHERE f.pos < 2000 + 38000 * pow(sin(w.pos / 8.4), 2) * (0.85 + 0.15 * cos(w.pos));
INSERT INTO flights SELECT id, 1, 'ivy', 100, 9, '2025-08-25' FROM hives WHERE id < 5;
INSERT INTO flights SELECT id, 2, 'ivy', 100, 9, '2025-08-18' FROM hives WHERE id < 9;

CREATE TABLE inspections (hive INT, note STRING) PARTITIONED BY (month INT);
INSERT INTO inspections VALUES (1, 'Calm', 4), (2, '<img src=x onerror=alert(1)>', 4), (3, '=1+1', 5), (4, NULL, 10);

CREATE TABLE swarms (hive INT, caught BOOLEAN);

CREATE VIEW best_flowers AS SELECT flower, sum(nectar) AS nectar FROM flights GROUP BY flower;
