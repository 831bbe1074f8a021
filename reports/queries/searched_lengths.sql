-- The lengths that were searched for examples and for mistakes of frequency.
SELECT DISTINCT length FROM example_games WHERE wordlist = $wordlist AND lives = $lives ORDER BY length
