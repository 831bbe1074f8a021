-- The bounds on the best chance against a word picked evenly.
SELECT length, lower, upper, method
FROM solutions
WHERE wordlist = $wordlist AND game = 'prior' AND defendant = 'uniform' AND lives = $lives AND NOT stale
