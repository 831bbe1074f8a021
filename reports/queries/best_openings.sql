-- A first guess for every length: the solver's against a word picked evenly, else the likeliest.
WITH likeliest AS (
    SELECT length, first(letter ORDER BY words DESC, letter) AS likeliest
    FROM letter_occurrence
    WHERE wordlist = $wordlist
    GROUP BY length
),

boards AS (
    SELECT length, min(opening) AS pattern
    FROM words
    WHERE wordlist = $wordlist
    GROUP BY length
    HAVING count(DISTINCT opening) = 1
),

solved AS (
    SELECT length, letter, lower, upper, method
    FROM policies JOIN boards USING (length, pattern) JOIN uniform_values USING (length)
    WHERE wordlist = $wordlist AND lives = $lives AND defendant = 'uniform' AND missed = ''
)

SELECT
    length,
    coalesce(letter, likeliest) AS letter,
    likeliest,
    if(solved.letter IS NULL, NULL, [lower, upper]) AS wins,
    coalesce(method, 'exact') AS method
FROM likeliest LEFT JOIN solved USING (length)
ORDER BY length
