//! The validator, against the jsonschema crate. The input is a schema, a line feed and a value.
#![no_main]

use toolschema_ext::{Validator, Value};

/// Where the two differ on purpose, or the peer can loop or take unbounded time.
const NOT_COMPARED: &[&str] = &["$", "format", "attern", "ependencies", "\\u"];

libfuzzer_sys::fuzz_target!(|input: &str| {
    let Some((schema, text)) = input.split_once('\n') else { return };
    let (Ok(validator), Ok(value)) = (Validator::new(schema), text.parse::<Value>()) else { return };
    let verdict = validator.validate(&value).map_err(|errors| errors.to_string());
    assert_eq!(verdict.is_ok(), validator.is_valid(&value));
    assert_eq!(verdict.is_ok(), validator.validate_str(text).is_ok());
    if let Ok((coerced, changes)) = validator.coerce(value.clone(), false) {
        assert!(validator.is_valid(&coerced));
        assert!(verdict.is_err() || changes.is_empty() && coerced == value);
    }

    // The peer rounds.
    let bytes = input.as_bytes();
    let short_numbers =
        bytes.chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).all(|run| run.len() < 6)
            && !bytes.windows(2).any(|pair| pair[0].is_ascii_digit() && pair[1] | 0x20 == b'e');
    if short_numbers
        && !NOT_COMPARED.iter().any(|word| schema.contains(word))
        && !verdict
            .as_ref()
            .is_err_and(|errors| errors.contains("too much work") || errors.contains("too deeply"))
        && let (Ok(schema), Ok(value)) = (schema.parse(), text.parse())
        && let Ok(peer) = jsonschema::draft202012::new(&schema)
    {
        assert_eq!(verdict.is_ok(), peer.is_valid(&value), "{verdict:?}");
    }
});
