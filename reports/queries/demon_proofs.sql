-- The misses that a cheat can force, and words that are enough to force the lower bound.
SELECT
    length,
    [lower, upper] AS forced,
    lower,
    count(*) AS size,
    any_value(list_sizes.size) AS out_of,
    list(word ORDER BY word) AS proof,
    list(word ORDER BY word)[:8] AS examples,
    method
FROM demon_values JOIN demon_words USING (length) JOIN list_sizes USING (length)
WHERE wordlist = $wordlist AND upper > 0
GROUP BY length, lower, upper, method
ORDER BY length
