-- On each of the 40 largest opening boards, the letters to call until one hits. Each is the
-- commonest among the words that the others missed.
WITH RECURSIVE boards AS (
    SELECT opening, count(*) AS size, list(translate(word, opening, '')) AS hidden
    FROM words
    WHERE wordlist = $wordlist AND contains(opening, '_')
    GROUP BY opening
    ORDER BY size DESC, opening
    LIMIT 40
),

calls AS (
    SELECT opening, '' AS called, hidden FROM boards
    UNION ALL
    SELECT opening, called || letter, list_filter(hidden, lambda word: NOT contains(word, letter))
    FROM calls JOIN (
        SELECT opening, first(letter ORDER BY holders DESC, letter) AS letter
        FROM (
            SELECT opening, letter, count(*) AS holders
            FROM (
                SELECT opening, unnest(list_distinct(string_split(word, ''))) AS letter
                FROM (SELECT opening, unnest(hidden) AS word FROM calls)
            )
            GROUP BY ALL
        )
        GROUP BY opening
    ) USING (opening)
)

SELECT length(opening) AS length, opening, size, max(called) AS calling_order
FROM calls JOIN boards USING (opening)
GROUP BY opening, size
ORDER BY length, opening
