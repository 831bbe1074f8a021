-- Each length's commonest opening board. For plain words it is the only one. With fewer than
-- 50 words, its best letter is an accident of the list and no advice.
SELECT length, opening, count(*) AS size, size >= 50 AS sizeable
FROM words
WHERE wordlist = $wordlist AND contains(opening, '_')
GROUP BY length, opening
QUALIFY 1 = row_number() OVER (PARTITION BY length ORDER BY size DESC, opening)
