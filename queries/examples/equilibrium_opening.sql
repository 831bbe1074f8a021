-- The prosecution's first guess at equilibrium, for each length. Parameter: lives. Needs solve nash.
SELECT length, letter, probability
FROM policies
WHERE
    wordlist = coalesce(getvariable('wordlist'), 'american')
    AND game = 'nash'
    AND lives = coalesce(getvariable('lives')::INTEGER, 6)
    AND pattern = repeat('_', length)
    AND missed = ''
    AND probability >= 0.001
ORDER BY length, probability DESC, letter
