-- The misses of frequency, by how many different letters a word has.
SELECT
    length,
    list_unique(string_split(word, '')) AS amount,
    avg(misses) AS misses,
    count(*) AS words,
    min(word) AS example
FROM frequency_misses
GROUP BY length, amount
ORDER BY length, amount
