-- Each strategy against a word picked evenly from all the lengths that it has played.
SELECT
    strategy,
    round(weighted_avg(win_rate, size), 12) AS win_rate,
    [weighted_avg(ci_low, size), weighted_avg(ci_high, size)] AS confidence,
    weighted_avg(mean_misses, size) AS mean_misses,
    list(length ORDER BY length) AS lengths,
    sum(size) AS words,
    max(method) AS method
FROM shown_matchups JOIN list_sizes USING (length)
WHERE defendant = 'uniform'
GROUP BY strategy
ORDER BY words DESC, 2 DESC, round(weighted_avg(mean_misses, size), 9), strategy
