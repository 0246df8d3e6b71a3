SELECT flag, count(*), sum(quantity), sum(price * (100 - discount))
FROM lineitem WHERE ship_day <= 2400 GROUP BY flag ORDER BY flag;
