-- The fewest mean misses against a word picked evenly, beside those of the rules.
WITH played AS (
    SELECT
        length,
        any_value(mean_misses) FILTER (strategy = 'frequency') AS counting,
        any_value(mean_misses) FILTER (strategy = 'entropy') AS entropy,
        any_value(mean_misses) FILTER (strategy = 'entropy-hit') AS entropy_hit
    FROM shown_matchups
    WHERE defendant = 'uniform'
    GROUP BY length
)

SELECT
    length,
    size,
    if(lower = upper, [lower], [floor(lower * 100) / 100, ceil(upper * 100) / 100]) AS fewest,
    counting,
    entropy,
    entropy_hit,
    round((counting - upper) * size)::BIGINT AS counting_extra,
    round((entropy - upper) * size)::BIGINT AS entropy_extra,
    round((entropy_hit - upper) * size)::BIGINT AS entropy_hit_extra,
    round(upper * size)::BIGINT AS total,
    method
FROM solutions JOIN played USING (length) JOIN list_sizes USING (length)
WHERE
    wordlist = $wordlist AND game = 'misses' AND defendant = 'uniform' AND NOT stale
    AND upper > 0 AND counting + entropy + entropy_hit IS NOT NULL
ORDER BY length
