SELECT nation, sum(price * (100 - discount))
FROM lineitem JOIN orders USING (order_id) JOIN customer USING (customer_id)
WHERE order_day BETWEEN 365 AND 729 GROUP BY nation ORDER BY nation;
