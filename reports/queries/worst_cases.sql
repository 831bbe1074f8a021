-- The most misses that any cheat can get from each rule: those of the rule's worst word.
SELECT
    length,
    strategy,
    max(misses) AS misses,
    first(word ORDER BY misses DESC, word) AS word,
    max(misses) - upper AS extra
FROM exact_misses JOIN demon_values USING (length)
WHERE strategy NOT IN ('fixed-order', 'ngram') AND length <= 4 + (SELECT max(length) FROM lively_lengths)
GROUP BY length, strategy, upper
ORDER BY length, strategy
