-- For the page that compares lists: the likeliest letter, the value and the lives needed at each length.
SELECT
    length,
    list_sizes.size,
    coalesce(array_to_string(likeliest, ' or '), 'few words') AS likeliest,
    if(nash.lower IS NULL, NULL, [nash.lower, nash.upper]) AS value,
    if(demon.lower IS NULL, NULL, [demon.lower + 1, demon.upper + 1]) AS needed
FROM list_sizes
LEFT JOIN advised_openings USING (length)
LEFT JOIN nash_values AS nash USING (length)
LEFT JOIN demon_values AS demon USING (length)
ORDER BY length
