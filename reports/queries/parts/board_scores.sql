-- The scores of each letter that can hit on each length's commonest opening board.
SELECT
    length,
    opening,
    size,
    letter,
    sum(words) FILTER (pattern <> opening)::BIGINT AS hits,
    hits / size AS hit_probability,
    round(sum(words / size * log2(size / words) ORDER BY words), 12) AS entropy,
    round(entropy * hit_probability, 12) AS entropy_hit,
    sum(words * words) / size AS expected_remaining,
    max(words) AS largest_class
FROM partitions JOIN main_boards USING (length, opening)
WHERE wordlist = $wordlist
GROUP BY length, opening, size, letter
HAVING hits > 0
