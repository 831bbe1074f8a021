-- The policy made for each honest defendant, and frequency, against all three.
SELECT
    strategy,
    max(win_rate) FILTER (defendant = 'uniform') AS uniform,
    max(win_rate) FILTER (defendant = 'common') AS common,
    max(win_rate) FILTER (defendant = 'hard') AS hard,
    coalesce(max(method) FILTER (method <> 'exact'), 'exact') AS method
FROM shown_matchups
WHERE
    length = $length AND defendant IN ('uniform', 'common', 'hard')
    AND (strategy = 'frequency' OR strategy SIMILAR TO 'expected-win(:prior=\w+)?')
GROUP BY strategy
ORDER BY strategy <> 'frequency', strategy
