-- The misses of frequency, by how many different letters a word has.
WITH measured AS (
    SELECT length, word, misses, list_unique(string_split(word, '')) AS amount FROM frequency_misses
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
