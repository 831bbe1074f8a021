-- The most misses that any cheat can get from each rule: those of the rule's worst word.
SELECT
    length,
    strategy,
    max(misses) AS misses,
    min_by(word, (-misses, word)) AS example,
    max(misses) - upper AS extra,
    sum(extra) OVER (PARTITION BY strategy)::INTEGER AS total_extra,
    method
FROM exact_misses JOIN demon_values USING (length)
WHERE strategy NOT IN ('fixed-order', 'ngram') AND length <= 4 + (SELECT max(length) FROM lively_lengths)
GROUP BY length, strategy, upper, method
ORDER BY length, strategy
