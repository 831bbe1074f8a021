-- The batches over several numbers of lives. A matchup that still lacks some lengths is left out.
SELECT
    * EXCLUDE (lengths),
    batch || ', against ' || defendant || if(secrets = $wordlist, '', ' from ' || secrets) AS contest,
    array_to_string(lengths, ', ') AS length,
    round(avg(1 - win_rate) OVER (PARTITION BY batch, secrets, defendant, strategy), 9) AS place
FROM batch_totals
QUALIFY count(DISTINCT lives) OVER (PARTITION BY batch) > 1
    AND len(lengths) = max(len(lengths)) OVER (PARTITION BY batch, secrets)
ORDER BY contest, place, strategy, lives
