//! `Value`, `Validator` and the run-time builder.

mod builder;
mod coercion;
mod differential;
mod hostile;
mod messages;
mod public_data;
#[cfg(feature = "integrations")]
mod regexes;
mod schemas;
mod typed;
mod value;

use toolschema_ext::{Validator, Value};

fn json(text: &str) -> Value {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn compiled(schema: &str) -> Validator {
    Validator::new(schema).unwrap_or_else(|error| panic!("{schema}: {error}"))
}

/// The verdict, on which every entry point must agree.
fn verdict(validator: &Validator, value: &Value) -> bool {
    let (valid, text) = (validator.is_valid(value), value.to_string());
    let others = [
        validator.validate(value).is_ok(),
        validator.is_valid_str(&text),
        validator.validate_str(&format!("{value:#}")).is_ok(),
    ];
    assert_eq!(others, [valid; 3], "{validator:?} on {text}");
    match validator.coerce(value.clone(), false) {
        Ok((same, changes)) if valid => {
            assert!(same == *value && changes.is_empty(), "{validator:?} changed {text}")
        }
        Ok((changed, changes)) => {
            assert!(validator.is_valid(&changed) && !changes.is_empty(), "{validator:?} on {text}")
        }
        Err(errors) => {
            assert!(!valid && !errors.is_empty() && !errors.is_limit(), "{validator:?} on {text}: {errors}")
        }
    }
    valid
}
