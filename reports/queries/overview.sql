-- The list. Its focus is the lecture's length if that has a letter to guess, and else the largest board's.
SELECT
    wordlists.* RENAME (wordlist AS name),
    length AS focus,
    opening AS focus_board,
    (SELECT list(length ORDER BY length) FROM list_sizes) AS lengths,
    (
        SELECT mode(opening ORDER BY opening) FROM words
        WHERE wordlist = $wordlist AND contains(opening, '_') AND opening <> repeat('_', length)
    ) AS marked_board
FROM wordlists, (FROM main_boards ORDER BY length = 8 DESC, size DESC, length LIMIT 1)
WHERE wordlist = $wordlist
