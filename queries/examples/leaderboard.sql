-- The strategies against one defendant, best first. Parameters: defendant, length, lives. Needs simulate.
SELECT strategy, win_rate, mean_misses, method, ci_low, ci_high, seed, stale
FROM matchups
WHERE
    wordlist = coalesce(getvariable('wordlist'), 'american')
    AND secrets = wordlist
    AND defendant = coalesce(getvariable('defendant'), 'uniform')
    AND length = coalesce(getvariable('length')::INTEGER, 8)
    AND lives = coalesce(getvariable('lives')::INTEGER, 6)
ORDER BY win_rate DESC, mean_misses, strategy
