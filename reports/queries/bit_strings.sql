-- The entropy of a string of bits by its share of ones, with the lecture's two strings marked.
WITH strings AS (
    SELECT bits, length(replace(bits, '0', '')) / length(bits) AS ones
    FROM (VALUES ('0111111111111111'), ('0101100010011011')) AS t (bits)
)

SELECT
    ones,
    bits,
    CASE
        WHEN ones IN (0, 1) THEN 0
        ELSE ones * log2(1 / ones) + (1 - ones) * log2(1 / (1 - ones))
    END AS entropy
FROM (SELECT range / 64 AS ones FROM range(65))
LEFT JOIN strings USING (ones)
ORDER BY ones
