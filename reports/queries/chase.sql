-- The best-response chase, one row for each side's move.
WITH steps AS (
    FROM response_chase JOIN nash_values USING (length)
    WHERE wordlist = $wordlist AND lives = $lives
)

SELECT
    length,
    2 * step - 1 AS move,
    'defendant''s answer' AS mover,
    win_before AS win_rate,
    words AS detail,
    lower
FROM steps
UNION ALL
SELECT length, 2 * step, 'prosecution''s answer', win_after, 'opens with ' || if(opening = '', 'a letter for each board', opening), lower
FROM steps
ORDER BY length, move
