-- The lengths up to one past the last that can be lost. All of them, if none is known to be.
SELECT DISTINCT length
FROM letter_scores
WHERE wordlist = $wordlist AND length <= 1 + coalesce(
    (
        SELECT max(length) FROM solutions
        WHERE wordlist = $wordlist AND game = 'nash' AND lives = $lives AND lower < 1
    ),
    length
)
