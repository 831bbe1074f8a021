-- The lengths that proportional has played.
SELECT DISTINCT length FROM fair_misses ORDER BY length
