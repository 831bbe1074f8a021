-- How the results in this report were found, and by which version.
SELECT
    'matchups' AS result,
    method,
    count(*) AS stored,
    string_agg(DISTINCT seed::VARCHAR, ', ' ORDER BY seed::VARCHAR) AS seeds,
    string_agg(DISTINCT samples::VARCHAR, ', ' ORDER BY samples::VARCHAR) AS samples,
    version
FROM shown_matchups
GROUP BY method, version
UNION ALL
SELECT game || ' solutions', method, count(*), NULL, NULL, version
FROM solutions
WHERE wordlist = $wordlist AND (lives IS NULL OR lives = $lives) AND NOT stale
GROUP BY game, method, version
ORDER BY result, method, version
