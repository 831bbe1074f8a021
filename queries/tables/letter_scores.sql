-- Each opening letter's scores. Sums run in order of size, so equal partitions score the same.
WITH scored AS (
    SELECT
        wordlist,
        length,
        letter,
        sum(words) FILTER (contains(pattern, letter)) / sum(words) AS hit_probability,
        sum(probability * log2(1 / probability) ORDER BY words) AS entropy,
        sum(words * words) / sum(words) AS expected_remaining,
        max(words) AS largest_class
    FROM partitions
    GROUP BY ALL
)

SELECT
    wordlist,
    length,
    letter,
    hit_probability,
    entropy,
    entropy * hit_probability AS entropy_hit,
    expected_remaining,
    largest_class
FROM scored
ORDER BY wordlist, length, letter
