-- The classes into which each opening letter divides the words of each length.
WITH held AS (
    SELECT wordlist, length, word, unnest(list_distinct(string_split(word, ''))) AS letter
    FROM words
),

hits AS (
    SELECT
        wordlist,
        length,
        letter,
        regexp_replace(replace(word, letter, '*'), '[^*]', '_', 'g') AS places,
        count(*) AS words
    FROM held
    GROUP BY ALL
),

totals AS (
    SELECT wordlist, length, count(*) AS total FROM words GROUP BY ALL
),

classes AS (
    SELECT wordlist, length, letter, replace(places, '*', letter) AS pattern, words FROM hits
    UNION ALL
    SELECT wordlist, length, letter, repeat('_', length), (total - sum(words))::BIGINT
    FROM hits JOIN totals USING (wordlist, length)
    GROUP BY wordlist, length, letter, total
)

SELECT wordlist, length, letter, pattern, words, words / total AS probability
FROM classes JOIN totals USING (wordlist, length)
WHERE words > 0
ORDER BY wordlist, length, letter, words DESC, pattern
