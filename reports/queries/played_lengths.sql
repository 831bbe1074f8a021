-- The lengths with matchups, first that at which frequency loses the most words.
SELECT length
FROM shown_matchups JOIN list_sizes USING (length)
GROUP BY length, size
ORDER BY
    max(round(size * (1 - win_rate))) FILTER (strategy = 'frequency' AND defendant = 'uniform') DESC,
    size DESC,
    length
