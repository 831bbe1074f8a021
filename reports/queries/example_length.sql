-- The length with example games that is nearest to the lecture's.
SELECT DISTINCT length
FROM example_games
WHERE wordlist = $wordlist AND lives = $lives
ORDER BY abs(length - $length), length
LIMIT 1
