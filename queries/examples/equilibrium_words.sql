-- The words that the defendant picks most at equilibrium. Parameters: length, lives. Needs solve nash.
SELECT word, probability
FROM word_mixes
WHERE
    wordlist = coalesce(getvariable('wordlist'), 'american')
    AND length = coalesce(getvariable('length')::INTEGER, 8)
    AND lives = coalesce(getvariable('lives')::INTEGER, 6)
ORDER BY probability DESC, word
LIMIT 25
