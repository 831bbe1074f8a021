-- The prosecution's first guess at equilibrium, for each length. Parameter: lives. Needs solve nash.
SELECT length, letter, probability, pattern
FROM policies
WHERE
    wordlist = coalesce(getvariable('wordlist'), 'american')
    AND game = 'nash'
    AND lives = coalesce(getvariable('lives')::INTEGER, 6)
    AND pattern IN (SELECT opening FROM words WHERE words.wordlist = policies.wordlist)
    AND missed = ''
    AND probability >= 0.001
ORDER BY length, pattern, probability DESC, letter
