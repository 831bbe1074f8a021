-- The misses of frequency, by how many of its length's five likeliest letters a word holds.
WITH likeliest AS (
    SELECT length, list(letter ORDER BY words DESC, letter)[:5] AS letters
    FROM letter_occurrence
    WHERE wordlist = $wordlist
    GROUP BY length
)

SELECT
    length,
    len(list_intersect(letters, string_split(word, ''))) AS amount,
    avg(misses) AS misses,
    count(*) AS words,
    min(word) AS example
FROM frequency_misses JOIN likeliest USING (length)
GROUP BY length, amount
ORDER BY length, amount
