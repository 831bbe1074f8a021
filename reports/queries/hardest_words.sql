-- A word that costs frequency the most. Those under three letters come last: they are a lottery.
SELECT word, misses
FROM frequency_misses
ORDER BY length < 3, misses DESC, word
LIMIT 1
