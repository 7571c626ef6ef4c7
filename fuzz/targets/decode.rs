//! Typed decoding against validators given the same schema, and round trips.
#![no_main]

#[allow(dead_code, unused_macros)]
#[path = "../../tests/tests/declare/gallery.rs"]
mod gallery;

use std::fmt::Debug;
use std::sync::LazyLock;

use gallery::*;
use toolschema::decode::Scratch;
use toolschema::{
    Coercion, DecodeOwned, Encode, ErrorKind, Options, Report, error::Problem, from_str, to_string,
};
use toolschema_ext::Validator;

/// Notes whether decoding did anything that the schema cannot say.
#[derive(Default)]
struct Exceptions(bool);

impl Report for Exceptions {
    fn problem(&mut self, problem: &Problem<'_>) {
        let message = problem.to_string();
        self.0 |= problem.kind.is_limit()
            || matches!(
                problem.kind,
                ErrorKind::Rejected | ErrorKind::RepeatedItem | ErrorKind::RepeatedKey | ErrorKind::Ambiguous
            )
            || [" that fits ", " bytes, got ", " digits, got ", "more than 0.0"]
                .iter()
                .any(|limit| message.contains(limit));
    }

    fn overflow(&mut self) {}

    fn coerced(&mut self, path: &dyn std::fmt::Display, _: Coercion) {
        self.0 |= !path.to_string().is_empty();
    }
}

struct Oracles(Validator, jsonschema::Validator);

fn oracles(schema: &str) -> Oracles {
    let peer =
        jsonschema::draft202012::options().should_validate_formats(true).build(&schema.parse().unwrap());
    Oracles(Validator::new(schema).unwrap(), peer.unwrap())
}

fn check<T: DecodeOwned + Encode + PartialEq + Debug>(text: &str, Oracles(exact, peer): &Oracles) {
    let mut exceptions = Exceptions::default();
    let strict = Options::STRICT.decode::<T>(text, &mut [], &mut exceptions);
    let valid = exact.is_valid_str(text);
    assert!(strict.is_ok() == valid || exceptions.0, "{:?}", from_str::<T>(text));
    assert_eq!(strict.is_ok(), from_str::<T>(text).map_err(|error| error.to_string()).is_ok());

    let lenient = Options::LENIENT.decode_on_heap::<T>(text, &mut Scratch::default(), &mut exceptions);
    if valid && strict.is_ok() {
        assert_eq!(lenient, strict);
    }
    if let Ok(value) = lenient {
        let encoded = to_string(&value).unwrap();
        assert_eq!(from_str::<T>(&encoded).unwrap(), value);
        exact.validate_str(&encoded).unwrap();
        // The peer rounds long numbers, and is stricter about some names.
        let is_plain = !encoded.contains("xn--")
            && encoded
                .as_bytes()
                .chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit())
                .all(|run| run.len() < 8);
        if let (true, Ok(json)) = (is_plain, encoded.parse()) {
            assert!(peer.is_valid(&json), "{encoded}");
        }
    }
}

macro_rules! targets {
    ($($type:ty),*) => {
        &[$(|text| {
            static ORACLES: LazyLock<Oracles> = LazyLock::new(|| oracles(<$type as toolschema::Schema>::SCHEMA));
            check::<$type>(text, &ORACLES)
        }),*]
    };
}

const TARGETS: &[fn(&str)] = targets![
    CreateUser, Numbers, Strings, Lists, Maps, Unions, External, Internal, Adjacent, Untagged, Flattened,
    WithAction, WithRest, Open, Update, Tree, Nested, Trip, Foreign, Loose
];

libfuzzer_sys::fuzz_target!(|text: &str| TARGETS.iter().for_each(|target| target(text)));
