-- The share of words won with any number of lives: those that cost fewer misses.
SELECT
    length,
    strategy,
    allowed AS lives,
    avg((misses < allowed)::INTEGER) AS win_rate,
    round(avg(1 - win_rate) OVER (PARTITION BY length, strategy), 9) AS mean_loss
FROM exact_misses, range(greatest($lives - 6, 1), greatest($lives + 4, 11)) AS t (allowed)
GROUP BY length, strategy, allowed
ORDER BY length, strategy, allowed
