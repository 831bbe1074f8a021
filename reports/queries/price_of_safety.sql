-- frequency and equilibrium, on a random word and on their worst, at the lengths that can be lost.
SELECT
    length,
    max(win_rate) FILTER (strategy = 'frequency' AND defendant = 'uniform') AS greedy_random,
    max(win_rate) FILTER (strategy = 'equilibrium' AND defendant = 'uniform') AS safe_random,
    max(win_rate) FILTER (strategy = 'frequency' AND defendant = 'exploiter') AS greedy_worst,
    max(win_rate) FILTER (strategy = 'equilibrium' AND defendant = 'exploiter') AS safe_worst,
    coalesce(max(method) FILTER (method <> 'exact'), 'exact') AS method
FROM shown_matchups
WHERE strategy IN ('frequency', 'equilibrium') AND defendant IN ('uniform', 'exploiter')
GROUP BY length
HAVING greedy_worst < 1 AND greedy_random + safe_random + safe_worst IS NOT NULL
ORDER BY length
