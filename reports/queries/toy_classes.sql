-- How one letter divides a toy list.
SELECT
    pattern,
    count(*) AS size,
    size / sum(size) OVER () AS probability,
    log2(1 / probability) AS bits,
    list(word ORDER BY word) AS members,
    'toy' AS method
FROM toy_outcomes
WHERE letter = $letter
GROUP BY pattern
ORDER BY size DESC, pattern
