-- The three hardest words of each length.
SELECT
    length,
    list(word ORDER BY misses DESC, word)[:3] AS hardest,
    max(misses) AS most,
    avg(misses) AS usual,
    any_value(method) AS method
FROM fair_misses
GROUP BY length
HAVING most > 0
ORDER BY length
