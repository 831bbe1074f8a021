-- The bounds on the equilibrium's value after each round of the solver.
SELECT length, round, r.lower, r.upper, 'bounded' AS method
FROM solution_rounds AS r
WHERE wordlist = $wordlist AND game = 'nash' AND lives = $lives
QUALIFY min(lower) OVER (PARTITION BY length) < 1
ORDER BY length, round
