-- Each class as it was last graded. A score whose file has changed since is left out.
SELECT
    batch, rules, file AS name, rank, coalesce(method, 'exact') AS method,
    CASE WHEN changed THEN 'changed since' ELSE status END AS status,
    CASE WHEN NOT changed THEN win_rate END AS win_rate,
    CASE WHEN NOT changed THEN mean_misses END AS mean_misses
FROM (
    SELECT *, status = 'ok' AND NOT EXISTS (
        FROM matchups AS m WHERE (m.wordlist, m.strategy) = (g.wordlist, g.strategy) AND NOT m.stale
    ) AS changed
    FROM grades AS g
    WHERE wordlist = $wordlist
)
ORDER BY batch, rank, name
