-- Each opening letter's chance of a hit and entropy, placed by their product.
SELECT
    length,
    letter,
    hit_probability,
    entropy,
    entropy_hit,
    row_number() OVER (PARTITION BY length ORDER BY round(entropy_hit, 12) DESC, letter) AS place
FROM letter_scores
WHERE wordlist = $wordlist
ORDER BY length, place
