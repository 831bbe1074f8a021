-- A first guess for each length that has enough words, and what the best play wins at that length.
SELECT
    length,
    opening,
    size,
    letters,
    likeliest,
    if(lower IS NULL, NULL, [lower, upper]) AS wins,
    coalesce(method, 'exact') AS method
FROM advised_openings LEFT JOIN uniform_values USING (length)
ORDER BY length
