-- Each strategy against a word picked evenly from all the lengths that it has played.
SELECT
    strategy,
    round(weighted_avg(win_rate, size), 12) AS win_rate,
    {
        'method': coalesce(max(method) FILTER (method <> 'exact'), 'exact'),
        'low': round(weighted_avg(ci_low, size), 12),
        'high': round(weighted_avg(ci_high, size), 12)
    } AS confidence,
    weighted_avg(mean_misses, size) AS mean_misses,
    list(length ORDER BY length) AS lengths,
    sum(size) AS words,
    confidence['method'] AS method
FROM shown_matchups JOIN list_sizes USING (length)
WHERE defendant = 'uniform'
GROUP BY strategy
ORDER BY words DESC, 2 DESC, round(weighted_avg(mean_misses, size), 9), strategy
