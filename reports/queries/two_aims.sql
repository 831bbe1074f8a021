-- The policies for the fewest misses and for the most wins, each judged by both aims.
SELECT
    m.strategy,
    p.letter AS opening,
    m.mean_misses,
    round(m.mean_misses * list_sizes.size)::BIGINT AS misses,
    round(m.win_rate * list_sizes.size)::BIGINT AS won,
    s.method
FROM shown_matchups AS m
JOIN list_sizes USING (length)
JOIN main_boards AS b USING (length)
JOIN solutions AS s
    ON (s.wordlist, s.length, s.defendant) = (m.wordlist, m.length, m.defendant)
    AND s.game = if(m.strategy = 'expected-win', 'prior', 'misses')
    AND coalesce(s.lives, m.lives) = m.lives
LEFT JOIN policies AS p
    ON (p.wordlist, p.length, p.defendant, p.game) = (s.wordlist, s.length, s.defendant, s.game)
    AND p.lives IS NOT DISTINCT FROM s.lives AND p.pattern = b.opening AND p.missed = ''
WHERE m.length = $length AND m.defendant = 'uniform' AND m.strategy IN ('fewest-misses', 'expected-win')
ORDER BY m.strategy DESC
