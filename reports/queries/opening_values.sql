-- What each leading first guess wins, and how many words of the largest families it misses.
WITH crowded AS (
    SELECT DISTINCT word FROM word_families WHERE length = $length AND family >= greatest($lives, 2)
)

SELECT
    length,
    letter,
    hit_probability,
    (SELECT count(*) FROM crowded) AS crowded,
    (SELECT count(*) FROM crowded WHERE NOT contains(word, letter)) AS crowded_missed,
    [round(lower * size), floor(upper * size + 1e-6)] AS won,
    size,
    if(lower = upper, 'exact', 'bounded') AS method
FROM opening_values JOIN board_scores USING (length, letter)
WHERE wordlist = $wordlist AND lives = $lives AND length = $length
ORDER BY lower DESC, hit_probability DESC, letter
