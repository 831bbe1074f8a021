-- Each letter's chance of a hit on each length's commonest board, for the list's 32 likeliest letters.
WITH ranked AS (
    SELECT
        length,
        opening,
        letter,
        hits AS words,
        hit_probability AS probability,
        hits = max(hits) OVER (PARTITION BY length) AS likeliest,
        row_number() OVER (PARTITION BY length ORDER BY hits DESC, letter) AS place
    FROM board_scores
)

FROM ranked
WHERE
    place = 1
    OR letter IN (SELECT letter FROM ranked GROUP BY letter ORDER BY sum(words) DESC, letter LIMIT 32)
ORDER BY length, place
