-- How many words cost frequency each number of misses.
SELECT
    length,
    misses,
    if(misses < $lives, 'won', 'lost') AS outcome,
    count(*) AS words,
    min(word, 3) AS examples
FROM frequency_misses
GROUP BY length, misses
ORDER BY length, misses
