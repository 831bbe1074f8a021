-- The lengths at which each letter is the likeliest, the letter that serves most words first.
WITH likeliest AS (
    SELECT length, first(letter ORDER BY words DESC, letter) AS letter
    FROM letter_occurrence
    WHERE wordlist = $wordlist
    GROUP BY length
)

SELECT letter, list(length ORDER BY length) AS lengths, sum(size) AS words
FROM likeliest JOIN list_sizes USING (length)
GROUP BY letter
ORDER BY words DESC, letter
