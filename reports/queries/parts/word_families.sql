-- Each word with each of its letters blanked, and how many words share that template.
SELECT
    length,
    word,
    replace(word, letter, '_') AS template,
    count(*) OVER (PARTITION BY length, template) AS family
FROM (
    SELECT
        length,
        word,
        unnest(list_distinct(string_split(nullif(translate(word, opening, ''), ''), ''))) AS letter
    FROM words
    WHERE wordlist = $wordlist
)
