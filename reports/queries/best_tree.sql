-- The boards of the first two guesses of the best policy found against a word picked evenly.
SELECT node, parent, pattern, missed, candidates, letter, result, wins, method
FROM best_tree JOIN uniform_values USING (length)
WHERE wordlist = $wordlist AND lives = $lives AND length = $length
ORDER BY node
