-- The misses of frequency, by how many of its length's five likeliest letters a word holds.
WITH likeliest AS (
    SELECT length, list(letter ORDER BY words DESC, letter)[:5] AS letters
    FROM letter_occurrence
    WHERE wordlist = $wordlist
    GROUP BY length
),

measured AS (
    SELECT length, word, misses, len(list_intersect(coalesce(letters, []), string_split(word, ''))) AS amount
    FROM frequency_misses LEFT JOIN likeliest USING (length)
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
