-- The hardest of the tenth of the list that is used most. Short words are mostly abbreviations.
-- A sampled win rate must be under a half by two standard errors.
WITH familiar AS (
    SELECT word FROM words
    WHERE wordlist = $wordlist
    QUALIFY cume_dist() OVER (ORDER BY usage DESC) <= 0.1
)

SELECT
    word AS example, misses, win_rate, method,
    first(template ORDER BY family DESC, template) AS template,
    max(family) AS family
FROM fair_misses JOIN familiar USING (word) JOIN word_families USING (length, word)
WHERE length >= 4 AND win_rate + coalesce(1 / sqrt(samples), 0) < 0.5
GROUP BY word, misses, win_rate, method
ORDER BY misses DESC, word
LIMIT 10
