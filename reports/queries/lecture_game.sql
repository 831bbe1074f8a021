-- The three boards drawn in the lecture, and the words of this list that fit each.
SELECT pattern, missed, count(word) AS candidates, min(word) AS example
FROM (VALUES ('________', ''), ('______i_', 'zw'), ('______ic', 'zweaou')) AS b (pattern, missed)
LEFT JOIN LATERAL candidates($wordlist, b.pattern, b.missed) ON true
GROUP BY pattern, missed
ORDER BY length(missed)
