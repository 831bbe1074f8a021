-- How many words each length has.
SELECT length, count(*) AS size FROM words WHERE wordlist = $wordlist GROUP BY length
