-- How often each cheat hangs the strategies that both have played exactly.
SELECT
    count(*) AS matchups,
    count(*) FILTER (greedy.win_rate = 0) AS greedy_wins,
    count(*) FILTER (perfect.win_rate = 0) AS perfect_wins,
    avg(greedy.mean_misses) AS greedy_misses,
    avg(perfect.mean_misses) AS perfect_misses
FROM shown_matchups AS greedy JOIN shown_matchups AS perfect USING (length, strategy, method)
WHERE greedy.defendant = 'demon-greedy' AND perfect.defendant = 'demon' AND method = 'exact'
HAVING count(*) > 0
