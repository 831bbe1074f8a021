-- The misses of frequency, by the size of a word's largest family.
SELECT length, amount, avg(misses) AS misses, count(*) AS words, min(word) AS example
FROM frequency_misses
JOIN (SELECT word, max(family) AS amount FROM word_families GROUP BY word) USING (word)
GROUP BY length, amount
ORDER BY length, amount
