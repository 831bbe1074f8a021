-- The hardest of the tenth of the list that is used most. Short words are mostly abbreviations.
WITH familiar AS (
    SELECT word FROM words
    WHERE wordlist = $wordlist
    QUALIFY cume_dist() OVER (ORDER BY usage DESC) <= 0.1
)

SELECT word, misses, first(template ORDER BY family DESC, template) AS template, max(family) AS family
FROM frequency_misses JOIN familiar USING (word) JOIN word_families USING (word)
WHERE length >= 4 AND misses >= $lives
GROUP BY word, misses
ORDER BY misses DESC, word
LIMIT 10
