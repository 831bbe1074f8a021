-- A list that was first stored in format 1 has no entries. Its words stand for them.
INSERT INTO entries (wordlist, line, entry, word, weight)
SELECT wordlist, row_number() OVER (PARTITION BY wordlist ORDER BY word), word, word, weight
FROM words ANTI JOIN entries USING (wordlist);
