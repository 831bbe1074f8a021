-- The value and the defendant's words, at the lengths that can be lost.
WITH mixes AS (
    SELECT length, count(*) AS picked, list(word ORDER BY probability DESC, word)[:3] AS examples
    FROM word_mixes
    WHERE wordlist = $wordlist AND lives = $lives
    GROUP BY length
)

SELECT length, [lower, upper] AS value, lower, upper, method, fraction, size, picked, examples,
    upper - lower > 0.01 AS rough
FROM nash_values JOIN list_sizes USING (length) LEFT JOIN mixes USING (length)
WHERE lower < 1
ORDER BY length
