-- The words that frequency and entropy lose, alone and together, and where they differ most.
SELECT
    count(*) AS played,
    count(*) FILTER (f.misses >= $lives AND e.misses >= $lives) AS lost_by_both,
    count(*) FILTER (f.misses >= $lives AND e.misses < $lives) AS frequency_only,
    count(*) FILTER (f.misses < $lives AND e.misses >= $lives) AS entropy_only,
    first(
        {'example': word, 'frequency': f.misses, 'entropy': e.misses}
        ORDER BY length < 3, abs(f.misses - e.misses) DESC, word
    ) AS widest
FROM frequency_misses AS f JOIN exact_misses AS e USING (length, word)
WHERE e.strategy = 'entropy'
HAVING count(*) > 0
