-- Each opening letter's scores. Sums run in order of size, so equal partitions score the same.
WITH scored AS (
    SELECT
        wordlist,
        length,
        letter,
        sum(words) FILTER (pattern <> opening) / sum(words) AS hit_probability,
        sum(probability * log2(size / words) ORDER BY words) AS entropy,
        sum(words * words) / sum(words) AS expected_remaining,
        max(words) AS largest_class
    FROM (
        SELECT *, sum(words) OVER (PARTITION BY wordlist, length, letter, opening) AS size
        FROM partitions
    )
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
