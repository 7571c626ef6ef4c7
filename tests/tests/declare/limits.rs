//! Hostile input gets an answer or a refusal. Work that grew faster than the input would not finish here.

use std::collections::{HashMap, HashSet};

use toolschema::decode::Scratch;
use toolschema::{DecodeOwned, ErrorKind, Options, RawJson, from_str_in, impl_tool};

use crate::gallery::*;

const MILLION: usize = 1_000_000;

impl_tool! {
    struct Unique(#[schema(unique_items)] Vec<u32>);

    /// Each level is read once for each branch, so the work doubles with depth.
    #[schema(untagged)]
    enum Doubling { Flagged(Box<Doubling>, bool), Counted(Box<Doubling>, u8), End(u8) }

    #[schema(untagged)]
    enum Circular { Again(Box<Circular>), End(u8) }

    #[schema(tag = "kind")]
    enum Chain { Link { next: Box<Chain> }, End { text: String } }
}

fn verdict<T: DecodeOwned>(text: &str) -> Result<(), ErrorKind> {
    let mut errors: toolschema::Errors = Default::default();
    Options::LENIENT.decode_on_heap::<T>(text, &mut Scratch::default(), &mut errors).map(drop)
}

fn nest(open: &str, core: &str, close: &str, depth: usize) -> String {
    [&open.repeat(depth), core, &close.repeat(depth)].concat()
}

fn joined(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect::<Vec<_>>().join(",")
}

#[test]
fn nesting_stops_at_128_levels() {
    assert_eq!(verdict::<Nested>(&nest("[", "1", "]", 128)), Ok(()));
    assert_eq!(verdict::<Nested>(&nest("[", "1", "]", 129)), Err(ErrorKind::TooDeep));
    assert_eq!(verdict::<Owner>(&nest(r#"{"next":"#, "{}", "}", 127)), Ok(()));
    assert_eq!(verdict::<Owner>(&nest(r#"{"next":"#, "{}", "}", 128)), Err(ErrorKind::TooDeep));
    let shallow = Options::STRICT.max_depth(2);
    assert_eq!(shallow.decode_silently::<Nested>("[[[]]]", &mut []), Err(ErrorKind::TooDeep));
}

#[test]
fn a_million_brackets() {
    let brackets = "[".repeat(MILLION);
    assert_eq!(verdict::<Nested>(&brackets), Err(ErrorKind::TooDeep));
    assert_eq!(verdict::<bool>(&brackets), Err(ErrorKind::TooDeep));
    assert_eq!(verdict::<Open>(&format!(r#"{{"other":{brackets}"#)), Err(ErrorKind::TooDeep));
    assert_eq!(verdict::<Chain>(&r#"{"next":"#.repeat(MILLION)), Err(ErrorKind::TooDeep));
    assert_eq!(from_str_in::<RawJson<'_>>(&brackets, &mut []).unwrap_err().kind(), ErrorKind::TooDeep);
}

#[test]
fn a_million_keys() {
    let keys = joined(MILLION, |index| format!(r#""k{index}":true"#));
    assert_eq!(verdict::<Paging>(&format!("{{{keys}}}")), Err(ErrorKind::UnknownKey));
    assert_eq!(verdict::<HashMap<String, bool>>(&format!("{{{keys}}}")), Ok(()));
    assert_eq!(
        verdict::<Open>(&format!(r#"{{{keys},"dryRun":true,"pauses":[],"k7":1}}"#)),
        Err(ErrorKind::RepeatedKey)
    );
}

#[test]
fn a_million_digits() {
    let (nines, zeros) = ("9".repeat(MILLION), "0".repeat(MILLION));
    assert_eq!(verdict::<u128>(&nines), Err(ErrorKind::OutOfRange));
    assert_eq!(verdict::<f64>(&nines), Err(ErrorKind::OutOfRange));
    assert_eq!(verdict::<u8>(&format!("1e{nines}")), Err(ErrorKind::OutOfRange));
    assert_eq!(verdict::<u8>(&format!("1e-{nines}")), Err(ErrorKind::WrongType));
    assert_eq!(verdict::<u8>(&format!("0e{nines}")), Ok(()));
    assert_eq!(toolschema::from_str::<u8>(&format!("7{zeros}e-{MILLION}")).unwrap(), 7);
    assert_eq!(toolschema::from_str::<f64>(&format!("0.{nines}")).unwrap(), 1.0);
    // This is 0.5, but `core` reads it as 0.
    assert_eq!(verdict::<f64>(&format!("0.{zeros}5e{MILLION}")), Err(ErrorKind::OutOfRange));
}

#[test]
fn huge_unique_lists() {
    let items = joined(300_000, |index| index.to_string());
    assert_eq!(verdict::<Unique>(&format!("[{items}]")), Ok(()));
    assert_eq!(verdict::<Unique>(&format!("[{items},7e0]")), Err(ErrorKind::RepeatedItem));
    assert_eq!(verdict::<HashSet<u32>>(&format!("[{items},7]")), Err(ErrorKind::RepeatedItem));
}

#[test]
fn unions_draw_on_a_budget() {
    assert_eq!(verdict::<Doubling>(&nest("[", "1", ",1]", 8)), Ok(()));
    assert_eq!(verdict::<Doubling>(&nest("[", "1", ",1]", 100)), Err(ErrorKind::TooComplex));
    assert_eq!(verdict::<Circular>("1"), Err(ErrorKind::TooDeep));
    let late_tags = |depth, length| {
        nest(
            r#"{"next":"#,
            &format!(r#"{{"text":"{}","kind":"End"}}"#, "a".repeat(length)),
            r#","kind":"Link"}"#,
            depth,
        )
    };
    assert_eq!(verdict::<Chain>(&late_tags(120, 100)), Ok(()));
    assert_eq!(verdict::<Chain>(&late_tags(120, 200_000)), Err(ErrorKind::TooComplex));
}

#[test]
fn depth_carries_into_encoded_strings() {
    let encoded = |outside, inside| nest("[", &format!("{:?}", nest("[", "1", "]", inside)), "]", outside);
    assert_eq!(verdict::<Nested>(&encoded(2, 100)), Ok(()));
    assert_eq!(verdict::<Nested>(&encoded(2, 127)), Err(ErrorKind::TooDeep));
    assert_eq!(verdict::<Nested>(&encoded(1, MILLION)), Err(ErrorKind::TooDeep));
}
