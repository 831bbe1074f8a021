-- The share of words won with any number of lives: those that cost fewer misses.
SELECT length, strategy, allowed AS lives, avg((misses < allowed)::INTEGER) AS win_rate, 1 - win_rate AS lost
FROM exact_misses, range(greatest($lives - 6, 1), greatest($lives + 4, 11)) AS t (allowed)
GROUP BY ALL
ORDER BY ALL
