-- The best openings at one length by the entropy rule.
SELECT letter, hit_probability, entropy, entropy_hit, expected_remaining, largest_class
FROM letter_scores
WHERE wordlist = $wordlist AND length = $length
ORDER BY round(entropy_hit, 12) DESC, letter
LIMIT 6
