-- Typed letters as a list holds them, by the rules of pipeline/game/letters.py. Type Korean as jamo.
CREATE OR REPLACE MACRO as_stored(list, typed) AS (
    SELECT translate(
        nfc_normalize(replace(
            lower(translate(nfc_normalize(coalesce(typed, '')), 'I', if(l.language = 'tr', 'ı', 'i'))),
            'i' || chr(775), 'i'
        )),
        'ς’' || if(regexp_matches(l.alphabet, '[ךםןףץ]'), '', 'ךםןףץ') || chr(8204),
        'σ''' || if(regexp_matches(l.alphabet, '[ךםןףץ]'), '', 'כמנפצ')
    )
    FROM wordlists AS l
    WHERE l.wordlist = list
);

COMMENT ON MACRO as_stored IS 'Typed letters as a list''s words hold them: composed, and in lower case.';
