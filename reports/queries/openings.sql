-- The first guess of each rule at each length.
SELECT
    length,
    first(letter ORDER BY hit_probability DESC, letter) AS by_hits,
    first(letter ORDER BY round(entropy, 12) DESC, letter) AS by_entropy,
    first(letter ORDER BY round(entropy_hit, 12) DESC, letter) AS by_product,
    first(letter ORDER BY round((1 - entropy) * hit_probability, 12) DESC, letter) AS as_printed,
    by_hits = by_product AS agree,
    max(hit_probability) AS hit_probability
FROM letter_scores
WHERE wordlist = $wordlist
GROUP BY length
ORDER BY length
