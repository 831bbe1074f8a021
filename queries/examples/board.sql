-- Every letter's scores on a board. Parameters: pattern, missed.
SELECT *
FROM scores_at(
    coalesce(getvariable('wordlist'), 'american'),
    coalesce(getvariable('pattern'), '_a__ing'),
    coalesce(getvariable('missed'), '')
)
