-- The best openings at one length by the entropy rule.
SELECT letter, hit_probability, entropy, entropy_hit, expected_remaining, largest_class
FROM board_scores
WHERE length = $length
ORDER BY entropy_hit DESC, letter
LIMIT 6
