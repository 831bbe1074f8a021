-- The letter_scores table for any board. Example:
--   FROM scores_at('american', '_a__ing', 'es')
CREATE OR REPLACE MACRO scores_at(wordlist, pattern, missed) AS TABLE
SELECT
    p.letter,
    sum(p.words) FILTER (contains(p.pattern, p.letter)) / sum(p.words) AS hit_probability,
    sum(p.probability * log2(1 / p.probability) ORDER BY p.words) AS entropy,
    entropy * hit_probability AS entropy_hit,
    sum(p.words * p.words) / sum(p.words) AS expected_remaining,
    max(p.words) AS largest_class
FROM partitions_at(wordlist, pattern, missed) AS p
GROUP BY p.letter
ORDER BY hit_probability DESC, letter;

COMMENT ON MACRO TABLE scores_at IS 'The scores of each open letter that some candidate holds.';
