-- The likeliest letters of a toy list.
WITH classes AS (
    SELECT letter, pattern, count(*) / len(string_split($toy, ' ')) AS p
    FROM toy_outcomes
    GROUP BY letter, pattern
)

SELECT
    letter,
    round(sum(p) FILTER (contains(pattern, letter)), 12) AS hit_probability,
    sum(p * log2(1 / p)) AS entropy,
    (
        SELECT list(word ORDER BY word) FROM toy_outcomes AS o
        WHERE o.letter = classes.letter AND contains(o.word, o.letter)
    ) AS holders,
    'toy' AS method
FROM classes
GROUP BY letter
ORDER BY hit_probability DESC, letter
LIMIT 4
