-- The opening hits that leave the most candidates. Parameter: length.
SELECT letter, pattern, words, probability
FROM partitions
WHERE
    wordlist = coalesce(getvariable('wordlist'), 'american')
    AND length = coalesce(getvariable('length')::INTEGER, 8)
    AND pattern <> opening
ORDER BY words DESC, pattern
LIMIT 20
