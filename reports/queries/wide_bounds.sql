-- The solutions whose search stopped before its bounds were close.
SELECT game, defendant, list(length ORDER BY length) AS lengths
FROM solutions
WHERE
    wordlist = $wordlist AND (game = 'demon' OR (game IN ('nash', 'prior') AND lives = $lives))
    AND method = 'bounded' AND stopped <> 'gap'
GROUP BY game, defendant
ORDER BY game, defendant
