-- The hardest word. Those under three letters come last: they are a lottery.
SELECT word, misses, win_rate, method
FROM fair_misses
ORDER BY length < 3, misses DESC, word
LIMIT 1
