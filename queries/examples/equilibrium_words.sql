-- The words that the defendant picks most at equilibrium. Parameters: length, lives. Needs solve nash.
SELECT word, probability, length, lives
FROM word_mixes
WHERE
    wordlist = coalesce(getvariable('wordlist'), 'american')
    AND is_among(length, coalesce(getvariable('length')::VARCHAR, '8'))
    AND is_among(lives, coalesce(getvariable('lives')::VARCHAR, '6'))
QUALIFY row_number() OVER (PARTITION BY length, lives ORDER BY probability DESC, word) <= 25
ORDER BY length, lives, probability DESC, word
