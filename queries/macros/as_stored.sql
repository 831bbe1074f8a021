-- Typed letters as a list holds them, by the rules of pipeline/game/letters.py. Type Korean as jamo.
CREATE OR REPLACE MACRO as_stored(list, typed) AS (
    SELECT translate(
        nfc_normalize(replace(
            lower(translate(nfc_normalize(coalesce(typed, '')), 'I', small_i)), 'i' || chr(775), 'i'
        )),
        'ς’' || finals || chr(8204),
        'σ''' || plain
    )
    FROM (
        SELECT
            CASE WHEN l.language = 'tr' THEN 'ı' ELSE 'i' END AS small_i,
            CASE WHEN regexp_matches(l.alphabet, '[ךםןףץ]') THEN '' ELSE 'ךםןףץ' END AS finals,
            CASE WHEN regexp_matches(l.alphabet, '[ךםןףץ]') THEN '' ELSE 'כמנפצ' END AS plain
        FROM wordlists AS l
        WHERE l.wordlist = list
    )
);

COMMENT ON MACRO as_stored IS 'Typed letters as a list''s words hold them: composed, and in lower case.';
