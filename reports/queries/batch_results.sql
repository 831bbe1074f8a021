-- One batch's matchups with its own seed and lives, over all its lengths.
WITH sizes AS (
    SELECT wordlist AS secrets, length, count(*) AS size FROM words GROUP BY ALL
)

SELECT
    secrets,
    lives,
    defendant,
    strategy,
    list(length ORDER BY length) AS lengths,
    round(weighted_avg(win_rate, size), 12) AS win_rate,
    {
        'method': coalesce(max(method) FILTER (method <> 'exact'), 'exact'),
        'low': round(weighted_avg(ci_low, size), 12),
        'high': round(weighted_avg(ci_high, size), 12)
    } AS confidence,
    confidence['method'] AS method
FROM batches AS b
JOIN matchups AS m USING (wordlist, secrets, length, lives, strategy, defendant)
JOIN sizes USING (secrets, length)
WHERE
    wordlist = $wordlist AND b.batch = $batch
    AND strategy NOT IN (FROM students) AND defendant NOT IN (FROM students)
    AND NOT stale AND (m.seed IS NULL OR (m.seed, m.samples) = (b.seed, b.samples))
GROUP BY secrets, lives, defendant, strategy
ORDER BY secrets, lives, defendant, 6 DESC, strategy
