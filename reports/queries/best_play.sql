-- Words won by frequency and by the best policy found, where frequency loses any.
SELECT
    length,
    size,
    round(size * win_rate) AS greedy,
    round(size * lower) AS found,
    found - greedy AS gain,
    floor(size * upper + 1e-6) AS possible,
    v.method
FROM shown_matchups
JOIN uniform_values AS v USING (length)
JOIN list_sizes USING (length)
WHERE strategy = 'frequency' AND defendant = 'uniform' AND greedy < size
ORDER BY length
