-- The misses of frequency, by the size of a word's largest family.
WITH measured AS (
    SELECT length, word, misses, coalesce(max(family), 1) AS amount
    FROM frequency_misses LEFT JOIN word_families USING (word)
    GROUP BY length, word, misses
)

SELECT
    length,
    amount,
    avg(misses) AS misses,
    count(*) AS words,
    min(word) AS example,
    any_value(slope) AS slope
FROM (
    SELECT *, nullif(round(regr_slope(misses, amount) OVER (PARTITION BY length), 9), 'nan') AS slope
    FROM measured
)
GROUP BY length, amount
ORDER BY length, amount
