-- Up to four words of each length that cost at least one miss, and more than the usual by three
-- standard errors. One game's variance is taken to be that of a geometric count, which is ample.
WITH measured AS (
    SELECT *, avg(misses) OVER (PARTITION BY length) AS usual FROM fair_misses
),

hardest AS (
    FROM measured
    WHERE misses >= 1 AND misses - usual > coalesce(3 * sqrt(usual * (usual + 1) / samples), 1e-9)
    QUALIFY row_number() OVER (PARTITION BY length ORDER BY misses DESC, word) <= 4
)

SELECT
    length,
    list(word ORDER BY word) AS examples,
    avg(misses) AS misses,
    any_value(usual) AS usual,
    any_value(samples) AS samples,
    any_value(method) AS method
FROM hardest
GROUP BY length
ORDER BY length
