//! Extraction, prompts and the retry loop.

mod enforce;
mod policy;
mod prompts;
mod properties;
mod public_data;

use toolschema::{DecodeOwned, Encode};
use toolschema_ext::{ExtractErrorKind, Validator, Value, extract};

/// Extracts a `T`, after checking that untyped extraction against its schema agrees in value and repairs.
fn both<T: DecodeOwned + Encode>(reply: &str) -> Result<Value, ExtractErrorKind> {
    let untyped = Validator::new(T::SCHEMA).unwrap().extract(reply);
    match (extract::<T>(reply), untyped) {
        (Ok(typed), Ok(untyped)) => {
            let decoded: T = toolschema::from_str(&untyped.value.to_string()).unwrap();
            let text = |value| toolschema::to_string(value).unwrap().parse::<Value>().unwrap();
            assert_eq!(text(&typed.value), text(&decoded), "{reply}");
            assert_eq!(typed.repairs, untyped.repairs, "{reply}");
            Ok(untyped.value)
        }
        (Err(typed), Err(untyped)) => {
            assert_eq!(typed.kind(), untyped.kind(), "{reply}\n{typed}\n{untyped}");
            Err(typed.kind())
        }
        (typed, untyped) => {
            panic!("{reply}\ntyped: {:?}\nuntyped: {untyped:?}", typed.map(|found| found.repairs))
        }
    }
}
