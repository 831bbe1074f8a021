-- The list. Its focus is the lecture's length if it has that, and else its commonest.
SELECT
    * RENAME (wordlist AS name, length AS focus, size AS focus_words),
    (SELECT list(length ORDER BY length) FROM list_sizes) AS lengths
FROM wordlists, (FROM list_sizes ORDER BY length = 8 DESC, size DESC, length LIMIT 1)
WHERE wordlist = $wordlist
