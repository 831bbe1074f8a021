-- The classes of the six likeliest letters on one opening board and of two rarer ones, laid end to end.
WITH letters AS (
    SELECT opening, size, letter, entropy, row_number() OVER (ORDER BY hits DESC, letter) AS place
    FROM board_scores
    WHERE length = $length
)

SELECT
    place,
    letter,
    entropy,
    format('{} · {:.2f} bits', letter, entropy) AS label,
    pattern,
    if(pattern <> opening, 'hit', 'miss') AS outcome,
    words,
    words / size AS probability,
    sum(words) OVER (PARTITION BY letter ORDER BY outcome DESC, words DESC, pattern) / size AS stop,
    stop - words / size AS start
FROM partitions JOIN letters USING (opening, letter)
WHERE wordlist = $wordlist AND length = $length AND place IN (1, 2, 3, 4, 5, 6, 12, 20)
ORDER BY place, stop
