-- The best first guess at each length, by hit chance, by entropy and by their product.
SELECT
    length,
    first(letter ORDER BY hit_probability DESC, letter) AS by_hits,
    max(hit_probability) AS hit_probability,
    first(letter ORDER BY round(entropy, 12) DESC, letter) AS by_entropy,
    max(entropy) AS entropy,
    first(letter ORDER BY round(entropy_hit, 12) DESC, letter) AS by_entropy_hit
FROM letter_scores
WHERE wordlist = coalesce(getvariable('wordlist'), 'american')
    AND is_among(length, coalesce(getvariable('length')::VARCHAR, length::VARCHAR))
GROUP BY length
ORDER BY length
