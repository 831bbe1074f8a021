-- The family that explains a length's value, if the defendant's mix is just that family.
WITH mix AS (
    SELECT word FROM word_mixes WHERE wordlist = $wordlist AND lives = $lives AND length = $length
)

SELECT template, family, list(word ORDER BY word) AS examples
FROM word_families SEMI JOIN mix USING (word) JOIN nash_values USING (length)
WHERE length = $length AND family > $lives AND abs(upper - $lives / family) < 1e-9
GROUP BY template, family
HAVING count(*) = family AND family = (SELECT count(*) FROM mix)
ORDER BY template
