-- How many words of each length hold each letter: all its classes but the miss.
WITH counted AS (
    SELECT
        wordlist,
        length,
        letter,
        sum(words) FILTER (pattern <> opening)::BIGINT AS holders,
        sum(words) AS total
    FROM partitions
    GROUP BY ALL
)

SELECT wordlist, length, letter, holders AS words, holders / total AS probability
FROM counted
ORDER BY wordlist, length, words DESC, letter
