SELECT order_id, sum(price * (100 - discount)) AS revenue
FROM lineitem JOIN orders USING (order_id) JOIN customer USING (customer_id)
WHERE segment = 1 AND order_day < 1200 AND ship_day > 1200 GROUP BY order_id ORDER BY revenue DESC, order_id LIMIT 10;
