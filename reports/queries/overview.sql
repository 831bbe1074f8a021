-- The list. Its focus is the lecture's length if that has a letter to guess, and else the commonest that has.
SELECT
    * RENAME (wordlist AS name, length AS focus, size AS focus_words),
    (SELECT list(length ORDER BY length) FROM list_sizes) AS lengths
FROM wordlists, (
    FROM list_sizes
    WHERE length IN (SELECT length FROM letter_scores WHERE wordlist = $wordlist)
    ORDER BY length = 8 DESC, size DESC, length
    LIMIT 1
)
WHERE wordlist = $wordlist
