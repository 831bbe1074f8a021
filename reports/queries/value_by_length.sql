-- The equilibrium's value, between what frequency wins on a random word and on its worst.
SELECT length, 'equilibrium: best play on both sides' AS contest, true AS solved, lower, upper, method
FROM nash_values SEMI JOIN lively_lengths USING (length)
UNION ALL
SELECT
    length,
    'frequency, against ' || if(defendant = 'uniform', 'a random word', 'its worst word'),
    false,
    win_rate,
    win_rate,
    method
FROM shown_matchups SEMI JOIN lively_lengths USING (length)
WHERE strategy = 'frequency' AND defendant IN ('uniform', 'exploiter')
ORDER BY length, contest
