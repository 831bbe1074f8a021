-- The defendant's sixteen likeliest words at each length that can be lost.
SELECT
    length,
    word,
    probability,
    row_number() OVER (PARTITION BY length ORDER BY probability DESC, word) AS place,
    method
FROM word_mixes JOIN nash_values USING (length)
WHERE wordlist = $wordlist AND lives = $lives AND lower < 1
QUALIFY place <= 16
ORDER BY length, place
