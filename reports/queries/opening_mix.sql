-- The prosecution's first guess at each length that can be lost.
SELECT length, letter, probability, method
FROM policies JOIN nash_values USING (length)
WHERE
    wordlist = $wordlist AND game = 'nash' AND lives = $lives AND lower < 1
    AND pattern = repeat('_', length) AND missed = '' AND probability >= 0.005
ORDER BY length, probability DESC, letter
