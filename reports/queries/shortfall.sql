-- How far each rule of thumb is behind the best play against a word picked evenly.
SELECT
    length,
    strategy,
    100 * (lower - win_rate) AS behind,
    100 * (upper - win_rate) AS at_most,
    v.method
FROM shown_matchups JOIN uniform_values AS v USING (length) SEMI JOIN lively_lengths USING (length)
WHERE defendant = 'uniform' AND strategy IN $rules
ORDER BY length, strategy
