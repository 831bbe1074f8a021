-- Each opening letter's chance of a hit and entropy. Letters that tie share a spot.
SELECT
    length,
    string_agg(letter, ' ' ORDER BY letter) AS letter,
    round(hit_probability, 9) AS hit_probability,
    round(entropy, 9) AS entropy,
    max(entropy_hit) AS entropy_hit,
    row_number() OVER (PARTITION BY length ORDER BY round(max(entropy_hit), 12) DESC, min(letter)) AS place
FROM letter_scores
WHERE wordlist = $wordlist
GROUP BY length, round(hit_probability, 9), round(entropy, 9)
ORDER BY length, place DESC
