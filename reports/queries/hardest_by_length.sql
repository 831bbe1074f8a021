-- How many words of each length frequency loses.
SELECT length, count(*) AS size, count(*) FILTER (misses >= $lives) AS lost
FROM frequency_misses
GROUP BY length
ORDER BY length
