-- How each rule's worst case compares with the best found, over all the lengths.
WITH worst AS (
    SELECT length, strategy, max(misses) - upper AS extra, method
    FROM exact_misses JOIN demon_values USING (length)
    WHERE strategy NOT IN ('fixed-order', 'ngram')
    GROUP BY length, strategy, upper, method
)

SELECT
    strategy,
    count(*) AS played,
    list(length ORDER BY length) AS lengths,
    count(*) FILTER (extra <= 0) AS matched,
    sum(extra) AS total,
    max(extra) AS most,
    min(method) AS method
FROM worst
GROUP BY strategy
ORDER BY played DESC, total, strategy
