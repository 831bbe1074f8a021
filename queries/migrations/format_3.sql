-- Fills the columns that format 3 added, as far as an older file's rows tell their values.
UPDATE wordlists SET fold_accents = true
WHERE coalesce(parent, wordlist) IN (
    SELECT wordlist FROM entries
    WHERE word <> lower(entry) AND strip_accents(word) = strip_accents(lower(entry))
    GROUP BY wordlist
    HAVING bool_or(word = strip_accents(word) AND NOT contains(entry, 'İ'))
);

-- A weight that was summed over several entries cannot be taken apart again, and stays NULL.
UPDATE entries AS e SET weight = CASE
    WHEN l.weight_column IS NULL THEN 1
    WHEN c.entries = 1 THEN w.weight
END
FROM wordlists AS l, words AS w, (SELECT wordlist, word, count(*) AS entries FROM entries GROUP BY ALL) AS c
WHERE l.wordlist = e.wordlist
    AND (w.wordlist, w.word) = (e.wordlist, e.word)
    AND (c.wordlist, c.word) = (e.wordlist, e.word);

UPDATE grades SET student = regexp_replace(split_part(file, '/', 1), '(?i)\.py$', '');

UPDATE player_files SET graded_in = graded.batch
FROM (
    SELECT strategy, batch FROM grades
    UNION
    SELECT strategy, batch FROM matchups WHERE batch LIKE 'graded %'
    UNION
    SELECT strategy, batch FROM batches WHERE batch LIKE 'graded %'
) AS graded
WHERE player = graded.strategy;
