-- Every stored equilibrium that can be lost, and the first that cannot at each length.
SELECT
    length,
    lives,
    [lower, upper] AS value,
    lower,
    upper,
    method,
    min(lower) OVER (PARTITION BY length) <= 0.5 AND max(upper) OVER (PARTITION BY length) >= 0.5
        AND 1 = row_number() OVER (PARTITION BY length ORDER BY abs(lower + upper - 1), lives)
        AS fairest
FROM solutions
WHERE wordlist = $wordlist AND game = 'nash'
QUALIFY length <= 1 + coalesce(max(length) FILTER (lower < 1) OVER (), length)
ORDER BY length, lives
