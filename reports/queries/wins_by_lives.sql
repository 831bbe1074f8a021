-- The share of words won with any number of lives: those that cost fewer misses.
SELECT length, strategy, allowed AS lives, avg((misses < allowed)::INTEGER) AS win_rate
FROM exact_misses, range(1, greatest(14, least($lives, 30)) + 1) AS t (allowed)
GROUP BY ALL
ORDER BY ALL
