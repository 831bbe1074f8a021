-- What each leading first guess wins, and how many words of the largest families it misses.
WITH crowded AS (
    SELECT DISTINCT word FROM word_families WHERE family >= $lives
)

SELECT
    length,
    letter,
    probability AS hit_probability,
    (SELECT count(*) FROM crowded AS c WHERE length(c.word) = v.length) AS crowded,
    (
        SELECT count(*) FROM crowded AS c
        WHERE length(c.word) = v.length AND NOT contains(c.word, v.letter)
    ) AS crowded_missed,
    [round(lower * size), floor(upper * size + 1e-6)] AS won,
    size,
    if(lower = upper, 'exact', 'bounded') AS method
FROM opening_values AS v
JOIN letter_occurrence USING (wordlist, length, letter)
JOIN list_sizes USING (length)
WHERE wordlist = $wordlist AND lives = $lives AND length = $length
ORDER BY lower DESC, probability DESC, letter
