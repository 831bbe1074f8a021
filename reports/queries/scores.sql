-- The 26 best letters by the entropy rule, on each length's commonest board.
SELECT
    length,
    letter,
    hit_probability,
    entropy,
    entropy_hit,
    row_number() OVER (PARTITION BY length ORDER BY entropy_hit DESC, letter) AS place
FROM board_scores
QUALIFY place <= 26
ORDER BY length, place
