-- The bounds on the misses that a cheat can force.
SELECT length, lower::INTEGER AS lower, upper::INTEGER AS upper, method
FROM solutions
WHERE wordlist = $wordlist AND game = 'demon'
