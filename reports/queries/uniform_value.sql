-- The best chance against a word picked evenly, at one length.
FROM uniform_values WHERE length = $length
