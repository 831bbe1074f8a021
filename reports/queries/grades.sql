-- Each class under each set of rules, if classes are asked for. An outdated mark is left out.
SELECT
    batch, rules, student AS name, coalesce(method, 'exact') AS method,
    CASE WHEN stale THEN 'changed since' ELSE status END AS status,
    CASE WHEN NOT stale THEN rank END AS rank,
    CASE WHEN NOT stale THEN win_rate END AS win_rate,
    CASE WHEN NOT stale THEN mean_misses END AS mean_misses,
    CASE WHEN NOT stale AND method = 'sampled' THEN margin END AS margin,
    CASE WHEN NOT stale AND method = 'sampled' THEN games END AS games
FROM grades
WHERE wordlist = $wordlist AND $classes
ORDER BY batch, rules, rank, name
