CREATE EXTERNAL TABLE raw_orders (id INT, customer STRING, amount DECIMAL(8,2), changed TIMESTAMP)
PARTITIONED BY (day DATE)
ROW FORMAT DELIMITED FIELDS TERMINATED BY ','
LOCATION '/landing/orders'
TBLPROPERTIES ('skip.header.line.count' = '1');

CREATE TABLE daily_totals (
  customer STRING NOT NULL, orders INT, total DECIMAL(10,2), loaded TIMESTAMP)
PARTITIONED BY (day DATE)
STORED AS ORC;
