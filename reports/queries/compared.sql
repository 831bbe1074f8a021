-- For the page that compares lists: the opening, the value and the lives needed at each length.
SELECT
    length,
    size,
    coalesce(
        (
            SELECT min(letter) FROM policies AS p SEMI JOIN uniform_values USING (length)
            WHERE
                wordlist = $wordlist AND lives = $lives AND defendant = 'uniform'
                AND p.length = s.length AND candidates = size AND missed = ''
        ),
        (
            SELECT first(letter ORDER BY words DESC, letter) FROM letter_occurrence AS o
            WHERE wordlist = $wordlist AND o.length = s.length
        )
    ) AS letter,
    if(n.lower IS NULL, NULL, [n.lower, n.upper]) AS value,
    if(d.lower IS NULL, NULL, [d.lower + 1, d.upper + 1]) AS needed
FROM list_sizes AS s LEFT JOIN nash_values AS n USING (length) LEFT JOIN demon_values AS d USING (length)
ORDER BY length
