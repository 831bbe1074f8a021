-- For the page that plays: each entry's category and hint.
SELECT word, category, hint
FROM entries
WHERE wordlist = $wordlist AND (category NOTNULL OR hint NOTNULL)
ORDER BY line, word
