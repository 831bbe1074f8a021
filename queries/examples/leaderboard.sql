-- The strategies against one defendant, best first. Parameters: defendant, length, lives. Needs simulate.
SELECT strategy, win_rate, mean_misses, method, ci_low, ci_high, seed, stale, length, lives
FROM matchups
WHERE
    wordlist = coalesce(getvariable('wordlist'), 'american')
    AND secrets = wordlist
    AND defendant = coalesce(getvariable('defendant'), 'uniform')
    AND is_among(length, coalesce(getvariable('length')::VARCHAR, '8'))
    AND is_among(lives, coalesce(getvariable('lives')::VARCHAR, '6'))
ORDER BY length, lives, win_rate DESC, mean_misses, strategy
