//! The path and the wording of each kind of problem.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Debug;

use toolschema::{
    Decimal, DecodeOwned, Error, ErrorKind, Options, RawJson, from_slice, from_str, from_str_in, impl_tool,
};

use crate::decode;
use crate::gallery::*;

fn even(number: &u8) -> Result<(), String> {
    if number.is_multiple_of(2) { Ok(()) } else { Err(format!("{number} is odd")) }
}

fn ordered(range: &Range) -> Result<(), &'static str> {
    if range.low <= range.high { Ok(()) } else { Err("low is above high") }
}

impl_tool! {
    #[derive(Debug)]
    struct Booking { flights: Vec<Flight> }

    #[derive(Debug)]
    struct Flight {
        #[schema(min = 1, max = 9)]
        seats: u8,
        dry_run: Option<bool>,
    }

    #[derive(Debug)]
    #[schema(check = ordered)]
    struct Range {
        #[schema(check = even)]
        low: u8,
        high: u8,
        #[schema(check = even)]
        step: Option<u8>,
    }
}

#[track_caller]
fn refuses<T: DecodeOwned + Debug>(text: &str, expected: &str) {
    assert_eq!(decode::<T>(Options::STRICT, text).unwrap_err(), expected, "{text}");
}

#[test]
fn types_ranges_and_keys() {
    for (flight, expected) in [
        (r#"{"seats":"2"}"#, r#"flights[1].seats: expected an integer, got "2""#),
        (r#"{"seats":2.5}"#, "flights[1].seats: expected an integer, got 2.5"),
        (r#"{"seats":null}"#, "flights[1].seats: expected an integer, got null"),
        (r#"{"seats":12}"#, "flights[1].seats: expected at most 9, got 12"),
        (r#"{"seats":-1e400}"#, "flights[1].seats: expected at least 1, got -1e400"),
        ("{}", "flights[1].seats: missing required key"),
        ("[1]", "flights[1]: expected an object, got [1]"),
        (r#"{"seats":1,"seats":1}"#, "flights[1].seats: repeated key; give it once"),
        (r#"{"seats":1,"se\u0061ts":1}"#, r#"flights[1]["seats"]: repeated key; give it once"#),
        (r#"{"dry_run":null,"seats":1,"dry_run":true}"#, "flights[1].dry_run: repeated key; give it once"),
        (r#"{"seats":1,"x":null}"#, r#"flights[1].x: unknown key; expected one of "seats", "dry_run""#),
        (
            r#"{"seats":1,"dryrun":true}"#,
            r#"flights[1].dryrun: unknown key; expected one of "seats", "dry_run" (did you mean "dry_run"?)"#,
        ),
        (r#"{"seats":1,"a\nb":1}"#, r#"flights[1]["a\nb"]: unknown key; expected one of "seats", "dry_run""#),
    ] {
        refuses::<Booking>(&format!(r#"{{"flights":[{{"seats":1}},{flight}]}}"#), expected);
    }
}

#[test]
fn broken_text() {
    for (text, kind, expected) in [
        ("", ErrorKind::Truncated, "the JSON is cut off at byte 0"),
        (r#"{"name":"Ad"#, ErrorKind::Truncated, "name: the JSON is cut off at byte 11"),
        (
            r#"{"name":"\ud800"}"#,
            ErrorKind::Syntax,
            r#"name: lone surrogate escape at byte 9, near "\\ud800\"}""#,
        ),
        (r#"{"name":"\q"}"#, ErrorKind::Syntax, r#"name: unknown escape at byte 9, near "\\q\"}""#),
        (
            "{\"name\":\"\n\"}",
            ErrorKind::Syntax,
            r#"name: unescaped control character at byte 9, near "\n\"}""#,
        ),
        ("{name:1}", ErrorKind::Syntax, r#"expected a key in double quotes at byte 1, near "name:1}""#),
        (
            r#"{"name":"","email":"a@b.c"} ok"#,
            ErrorKind::Syntax,
            r#"text after the JSON value at byte 28, near "ok""#,
        ),
    ] {
        let error = from_str::<CreateUser>(text).unwrap_err();
        assert_eq!((error.kind(), &*error.to_string()), (kind, expected));
    }
    assert_eq!(from_slice::<String>(b"\"a\xff\"").unwrap_err().to_string(), "invalid UTF-8: at byte 2");
}

#[test]
fn every_prefix_is_truncated() {
    let text = r#"{"external":["Stop",{"Go":{"to":"AB","fast":true}}],"internal":{"newWidth":1e1,"kind":"resize"},"untagged":[null,"\ud83d\ude00",{"from":-1},false]}"#;
    from_str::<Unions>(text).unwrap();
    for end in 0..text.len() {
        for options in [Options::STRICT, Options::LENIENT] {
            let kind = options.decode_silently::<Unions>(&text[..end], &mut [0; 256]).unwrap_err();
            assert_eq!(kind, ErrorKind::Truncated, "{}", &text[..end]);
        }
    }
}

#[test]
fn values_that_the_rust_type_cannot_hold() {
    refuses::<u32>("4294967296", "expected an integer that fits u32, got 4294967296");
    refuses::<i64>("1e999999999", "expected an integer that fits i64, got 1e999999999");
    refuses::<f32>("1e39", "expected a number that fits f32, got 1e39");
    refuses::<f64>("-1e309", "expected a number that fits f64, got -1e309");
    refuses::<Decimal<2>>("1.005", "expected at most 2 decimal places, got 1.005");
    refuses::<std::num::NonZeroI8>("0", "expected an integer other than 0, got 0");
    #[cfg(feature = "integrations")]
    refuses::<heapless::String<3>>(r#""éé""#, "expected at most 3 bytes, got 4");
}

#[test]
fn numbers_are_judged_on_their_text() {
    impl_tool! {
        #[derive(Debug)] struct Cents(#[schema(multiple_of = 0.01)] f64);
        #[derive(Debug)] struct Tenth(#[schema(exclusive_min = 0, max = 0.1)] f32);
        #[derive(Debug)] struct Big(#[schema(max = 9_007_199_254_740_992)] u64);
    }
    for (text, value) in [("-0", 0), ("1e2", 100), ("0e999999999", 0), ("3.0", 3), ("2550e-1", 255)] {
        assert_eq!(from_str::<u8>(text).unwrap(), value);
    }
    assert_eq!(from_str::<Cents>("19.99").unwrap().0, 19.99);
    refuses::<Cents>("19.991", "expected a multiple of 0.01, got 19.991");
    assert_eq!(from_str::<Tenth>("0.1").unwrap().0, 0.1);
    refuses::<Tenth>("0.1000000001", "expected at most 0.1, got 0.1000000001");
    refuses::<Tenth>("1e-60", "expected more than 0, got 1e-60");
    refuses::<Big>("9007199254740993", "expected at most 9007199254740992, got 9007199254740993");
}

#[test]
fn strings_lists_and_maps() {
    refuses::<Strings>(r#"{"short":"😀"}"#, "short: expected at least 2 characters, got 1");
    refuses::<Code>(r#""ab""#, r#"expected a string matching ^[A-Z]+$, got "ab""#);
    refuses::<Unit>(
        r#""kelvn""#,
        r#"expected one of "celsius", "°F", "kelvin", got "kelvn" (did you mean "kelvin"?)"#,
    );
    refuses::<Lists>(
        r#"{"ratings":[1,6,1,1]}"#,
        "ratings[1]: expected at most 5, got 6\nratings: expected at most 3 items, got 4",
    );
    refuses::<Lists>(
        r#"{"ratings":[1],"tags":["a","b","\u0061"]}"#,
        r#"tags[2]: items must be unique, got "\u0061""#,
    );
    refuses::<BTreeSet<u8>>("[1,1.0]", "[1]: items must be unique, got 1.0");
    refuses::<Point>("[1]", "expected exactly 2 items, got 1");
    refuses::<BTreeMap<String, u8>>(r#"{"a":1,"a":1}"#, "a: repeated key; give it once");
    refuses::<Open>(r#"{"dryRun":true,"pauses":[],"x":{"y":1,"y":1}}"#, "x.y: repeated key; give it once");
    assert_eq!(from_str_in::<RawJson<'_>>(r#"[{"a":1,"a":1}]"#, &mut []).unwrap_err().path(), "[0].a");
    let error = from_str::<CreateUser>(r#"{"name":"","email":"ada"}"#).unwrap_err();
    assert_eq!((error.kind(), error.path(), error.excerpt()), (ErrorKind::WrongFormat, "email", r#""ada""#));
}

#[test]
fn unions() {
    let kinds = r#"one of "no_op", "new_user", "shout", "resize""#;
    refuses::<Internal>("{}", &format!("kind: missing required key; expected {kinds}"));
    refuses::<Internal>(r#"{"kind":"fly"}"#, &format!(r#"kind: expected {kinds}, got "fly""#));
    refuses::<Internal>(r#"{"kind":"no_op","kind":"no_op"}"#, "kind: repeated key; give it once");
    refuses::<Internal>(r#"{"newWidth":-1,"kind":"resize"}"#, "newWidth: expected at least 0, got -1");
    refuses::<Adjacent>(r#"{"c":4,"t":"Level"}"#, "c: expected at most 3, got 4");
    refuses::<External>(r#"{"Wait":1,"Jump":[1,1]}"#, "Jump: unknown key");
    refuses::<Untagged>(r#"{"from":1,"to":200}"#, "to: expected at most 127, got 200");
    refuses::<WithTarget>(r#"{"id":1,"id":1}"#, "id: repeated key; give it once");
    refuses::<Flattened>(
        r#"{"query":"","page":1,"page":1,"name":"","email":"a@b.c"}"#,
        "page: repeated key; give it once",
    );
}

#[test]
fn an_unknown_key_lists_those_of_flattened_structs_too() {
    refuses::<Flattened>(
        r#"{"query":"","name":"","email":"a@b.c","cursr":""}"#,
        r#"cursr: unknown key; expected one of "query", "page", "cursor", "name", "email", "admin" (did you mean "cursor"?)"#,
    );
}

#[test]
fn checks_join_the_other_problems() {
    refuses::<Range>(
        r#"{"low":3,"high":true,"step":1}"#,
        "low: 3 is odd\nhigh: expected an integer, got true\nstep: 1 is odd",
    );
    refuses::<Vec<Range>>(r#"[{"low":4,"high":2}]"#, "[0]: low is above high");
    refuses::<Parsed>(r#"{"address":"nowhere"}"#, "address: invalid socket address syntax");
}

#[test]
fn reports_are_capped_and_excerpts_clipped() {
    let message = decode::<Vec<bool>>(Options::STRICT, &format!("{:?}", [0; 100])).unwrap_err();
    assert_eq!((message.lines().count(), message.lines().last()), (17, Some("(and more)")));
    refuses::<bool>(
        &format!("{:?}", "é".repeat(999)),
        &format!("expected true or false, got \"{}…", "é".repeat(23)),
    );
    assert!(size_of::<Result<(), Error>>() < 128);
}

#[test]
fn a_full_list_keeps_whole_lines_and_marks_a_first_that_is_cut() {
    fn listed<const N: usize>() -> String {
        let mut errors = toolschema::Errors::<N>::new();
        assert!(Options::STRICT.decode::<[u8; 2]>(r#"["é", 300]"#, &mut [], &mut errors).is_err());
        errors.to_string()
    }
    let first = r#"[0]: expected an integer, got "é""#;
    assert_eq!(first.len(), 34);
    assert_eq!(listed::<33>(), "[0]: expected an integer, got …\n(and more)");
    for text in [listed::<34>(), listed::<36>(), listed::<37>(), listed::<67>()] {
        assert_eq!(text, format!("{first}\n(and more)"));
    }
    assert_eq!(listed::<68>(), format!("{first}\n[1]: expected at most 255, got 300"));
}

#[test]
fn a_full_scratch_buffer_is_an_error() {
    let text = r#"["a\n", "b\n"]"#;
    assert_eq!(from_str_in::<[&str; 2]>(text, &mut [0; 4]).unwrap(), ["a\n", "b\n"]);
    let error = from_str_in::<[&str; 2]>(text, &mut [0; 3]).unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::BufferFull, "[1]"));
}
