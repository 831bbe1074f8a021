-- The bounds on the equilibrium's value.
SELECT length, lower, upper, method, fraction
FROM solutions
WHERE wordlist = $wordlist AND game = 'nash' AND lives = $lives
