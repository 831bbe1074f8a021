-- How many words of each length hold each letter, whether it is hidden or revealed.
WITH held AS (
    SELECT wordlist, length, unnest(list_distinct(string_split(word, ''))) AS letter FROM words
),

holders AS (
    SELECT wordlist, length, letter, count(*) AS words FROM held GROUP BY ALL
),

totals AS (
    SELECT wordlist, length, count(*) AS total FROM words GROUP BY ALL
)

SELECT wordlist, length, letter, holders.words, holders.words / total AS probability
FROM holders
JOIN totals USING (wordlist, length)
JOIN wordlists USING (wordlist)
WHERE contains(alphabet, letter)
ORDER BY wordlist, length, holders.words DESC, letter
