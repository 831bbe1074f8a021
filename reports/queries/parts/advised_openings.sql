-- The first guess on each sizeable board: the solver's against a word picked evenly, or else the likeliest.
SELECT
    length,
    opening,
    size,
    likeliest,
    if(solver.letter IS NULL, likeliest, [solver.letter]) AS letters
FROM (
    SELECT length, list(letter ORDER BY letter) AS likeliest
    FROM (FROM board_scores QUALIFY hits = max(hits) OVER (PARTITION BY length))
    GROUP BY length
)
JOIN main_boards USING (length)
LEFT JOIN (
    SELECT pattern AS opening, letter
    FROM policies SEMI JOIN uniform_values USING (length)
    WHERE
        wordlist = $wordlist AND game = 'prior' AND lives = $lives AND defendant = 'uniform'
        AND missed = ''
) AS solver USING (opening)
WHERE sizeable
