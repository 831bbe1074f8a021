-- The words that cost a strategy the most misses. Parameters: strategy, lives. Needs simulate.
SELECT word, length, mean_misses, win_rate, method, seed, stale
FROM word_results
WHERE
    wordlist = coalesce(getvariable('wordlist'), 'american')
    AND secrets = wordlist
    AND strategy = coalesce(getvariable('strategy'), 'frequency')
    AND lives = coalesce(getvariable('lives')::INTEGER, 6)
ORDER BY mean_misses DESC, word
LIMIT 25
