-- How many words of each length hold each of the list's 32 commonest letters.
WITH ranked AS (
    SELECT
        length,
        letter,
        words,
        probability,
        row_number() OVER (PARTITION BY length ORDER BY words DESC, letter) AS place
    FROM letter_occurrence
    WHERE wordlist = $wordlist
)

FROM ranked
WHERE
    place = 1
    OR letter IN (SELECT letter FROM ranked GROUP BY letter ORDER BY sum(words) DESC, letter LIMIT 32)
ORDER BY length, place
