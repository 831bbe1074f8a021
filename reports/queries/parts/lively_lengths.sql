-- The lengths up to the first of the long ones that are all proven to be won. All, if each is.
SELECT length
FROM list_sizes LEFT JOIN nash_values USING (length)
QUALIFY length <= greatest(
    1 + coalesce(max(length) FILTER (coalesce(lower, 0) < 1) OVER (), length),
    min(length) FILTER (lower = 1) OVER ()
)
