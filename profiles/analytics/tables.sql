-- Whole numbers only, so that every answer is exact. runners/analytics_answers.cpp has the same formulas.
CREATE TEMP MACRO seed(i, col) AS (i * 48271 + col * 1000003) % 2147483647;
CREATE TEMP MACRO mix(i, col) AS seed(i, col) * seed(i, col) % 2147483647;

CREATE TABLE customer AS
SELECT i AS customer_id, mix(i, 1) % 25 AS nation, mix(i, 2) % 5 AS segment FROM range(@ORDERS@ // 10) AS t(i);

CREATE TABLE orders AS
SELECT i AS order_id, mix(i, 3) % (@ORDERS@ // 10) AS customer_id, mix(i, 4) % 2400 AS order_day
FROM range(@ORDERS@) AS t(i);

CREATE TABLE lineitem AS
SELECT i // 4 AS order_id, mix(i, 5) % (@ORDERS@ // 8) AS part_id, 1 + mix(i, 6) % 50 AS quantity,
       100 + mix(i, 7) % 100000 AS price, mix(i, 8) % 11 AS discount, mix(i, 9) % 3 AS flag, mix(i, 10) % 2500 AS ship_day
FROM range(4 * @ORDERS@) AS t(i);

CHECKPOINT;
