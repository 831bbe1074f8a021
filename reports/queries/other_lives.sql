-- The other numbers of lives for which the list has matchups.
SELECT DISTINCT lives FROM matchups WHERE wordlist = $wordlist AND lives <> $lives ORDER BY lives
