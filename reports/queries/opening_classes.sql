-- The classes of the six likeliest letters at one length and of two rarer ones, laid end to end.
WITH letters AS (
    SELECT letter, entropy, row_number() OVER (ORDER BY hit_probability DESC, letter) AS place
    FROM letter_scores
    WHERE wordlist = $wordlist AND length = $length
)

SELECT
    place,
    letter,
    format('{} · {:.2f} bits', letter, entropy) AS label,
    pattern,
    if(pattern <> opening, 'hit', 'miss') AS outcome,
    words,
    probability,
    sum(probability) OVER (PARTITION BY letter ORDER BY outcome DESC, words DESC, pattern) AS stop,
    stop - probability AS start
FROM partitions JOIN letters USING (letter)
WHERE wordlist = $wordlist AND length = $length AND place IN (1, 2, 3, 4, 5, 6, 12, 20)
ORDER BY place, stop
