-- The words of each length that cost frequency the most.
WITH worst AS (
    SELECT length, max(misses) AS most, count(*) FILTER (misses >= $lives) AS lost, count(*) AS size
    FROM frequency_misses
    GROUP BY length
)

SELECT length, size, lost, most, list(word ORDER BY word)[:3] AS hardest
FROM worst JOIN frequency_misses USING (length)
WHERE misses = most
GROUP BY length, size, lost, most
ORDER BY length
