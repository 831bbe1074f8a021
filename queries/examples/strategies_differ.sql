-- The words on which two strategies differ most. Parameters: first, second, lives. Needs simulate.
SELECT
    word,
    a.mean_misses AS first_misses,
    b.mean_misses AS second_misses,
    a.stale OR b.stale AS stale,
    lives
FROM word_results AS a
JOIN word_results AS b USING (wordlist, secrets, lives, length, word)
WHERE
    wordlist = coalesce(getvariable('wordlist'), 'american')
    AND is_among(length, coalesce(getvariable('length')::VARCHAR, length::VARCHAR))
    AND secrets = wordlist
    AND is_among(lives, coalesce(getvariable('lives')::VARCHAR, '6'))
    AND a.strategy = coalesce(getvariable('first'), 'frequency')
    AND b.strategy = coalesce(getvariable('second'), 'entropy')
    AND a.mean_misses <> b.mean_misses
ORDER BY abs(a.mean_misses - b.mean_misses) DESC, word
LIMIT 25
