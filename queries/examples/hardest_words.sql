-- The words that cost a strategy the most misses. Parameters: strategy, lives. Needs simulate.
SELECT word, length, mean_misses, win_rate, method, seed, stale, lives
FROM word_results
WHERE
    wordlist = coalesce(getvariable('wordlist'), 'american')
    AND is_among(length, coalesce(getvariable('length')::VARCHAR, length::VARCHAR))
    AND secrets = wordlist
    AND strategy = coalesce(getvariable('strategy'), 'frequency')
    AND is_among(lives, coalesce(getvariable('lives')::VARCHAR, '6'))
ORDER BY mean_misses DESC, word
LIMIT 25
