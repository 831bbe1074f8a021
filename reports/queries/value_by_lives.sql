-- The stored equilibria, up to one length past the last that can be lost. The value never falls as
-- lives are added, so a game is proven the fairest by its two neighbours.
WITH games AS (
    SELECT length, lives, lower, upper, method, greatest(0.5 - lower, upper - 0.5) - 1e-9 AS unfairness
    FROM solutions
    WHERE wordlist = $wordlist AND game = 'nash'
)

SELECT
    length,
    lives,
    lower AS value,
    lower,
    upper,
    method,
    lower < 1
    AND (upper <= 0.5 OR lives = 1 OR EXISTS (
        FROM games AS fewer
        WHERE (fewer.length, fewer.lives) = (g.length, g.lives - 1) AND fewer.upper <= 0.5 - g.unfairness
    ))
    AND (lower >= 0.5 OR EXISTS (
        FROM games AS more
        WHERE (more.length, more.lives) = (g.length, g.lives + 1) AND more.lower >= 0.5 + g.unfairness
    )) AS fairest
FROM games AS g
QUALIFY length <= 1 + coalesce(max(length) FILTER (lower < 1) OVER (), length)
ORDER BY length, lives
