-- The equilibrium's value, between what frequency wins on a random word and on its worst. A line
-- is drawn only along a stretch: lengths with none of the list's missing between them.
WITH points AS (
    SELECT length, 'equilibrium: best play on both sides' AS contest, true AS solved, lower, upper, method
    FROM nash_values
    UNION ALL
    SELECT
        length,
        'frequency, against ' || if(defendant = 'uniform', 'a random word', 'its worst word'),
        false,
        win_rate,
        win_rate,
        method
    FROM shown_matchups
    WHERE strategy = 'frequency' AND defendant IN ('uniform', 'exploiter')
)

SELECT points.*, place - row_number() OVER (PARTITION BY contest ORDER BY length) AS stretch
FROM points
JOIN (SELECT length, row_number() OVER (ORDER BY length) AS place FROM lively_lengths) USING (length)
ORDER BY length, contest
