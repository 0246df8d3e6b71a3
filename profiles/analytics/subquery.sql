SELECT count(*), coalesce(sum(price), 0)
FROM lineitem AS item
WHERE part_id % 10 = 0 AND 5 * quantity < (SELECT avg(quantity) FROM lineitem WHERE part_id = item.part_id);
