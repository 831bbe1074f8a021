-- The stored games against one defendant that have so many misses, the nearest to a length first.
SELECT length, any_value(word) AS example
FROM example_games
WHERE wordlist = $wordlist AND lives = $lives AND defendant = $defendant
GROUP BY length
HAVING count(*) FILTER (answer = pattern) >= $misses
ORDER BY abs(length - $length), length
