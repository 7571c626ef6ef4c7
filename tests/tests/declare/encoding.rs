//! What is written, and what is refused.

use std::collections::BTreeMap;

use toolschema::json::Writer;
use toolschema::{Decimal, Encode, ErrorKind, Patch, RawJson, impl_tool, to_slice, to_string, to_writer};

use crate::gallery::*;

fn error(value: &impl Encode) -> String {
    to_string(value).unwrap_err().to_string()
}

fn short(text: &str) -> Result<(), &'static str> {
    if text.len() < 3 { Ok(()) } else { Err("too long") }
}

impl_tool! {
    struct Report<'a> {
        status: &'static str,
        readings: &'a [Reading],
        raw: Option<RawJson<'a>>,
    }

    #[derive(Default)]
    struct Reading {
        #[schema(max = 100)]
        value: f32,
        #[schema(check = short)]
        note: Option<String>,
        #[schema(unique_items, default, skip_if = Vec::is_empty)]
        marks: Vec<f64>,
    }

    enum Partly { Sent, #[schema(skip)] Kept }
}

fn report(readings: &[Reading]) -> Report<'_> {
    Report { status: "ok", readings, raw: None }
}

#[test]
fn output_is_compact_and_leaves_absent_fields_out() {
    let raw = RawJson::parse("{ \"a\" :\n[1e400, \" \"] }").ok();
    assert_eq!(
        to_string(&Report { raw, ..report(&[Reading { value: 0.1, ..Reading::default() }]) }).unwrap(),
        r#"{"status":"ok","readings":[{"value":0.1}],"raw":{"a":[1e400," "]}}"#
    );
    assert_eq!(to_string(&Update { title: Patch::Null, unit: Patch::Absent }).unwrap(), r#"{"title":null}"#);
    assert_eq!(to_string(&[None, Some(Decimal::<2>::from_units(-5))]).unwrap(), "[null,-0.05]");
    assert_eq!(to_string("\"\\\n\0é😀").unwrap(), r#""\"\\\n\u0000é😀""#);
}

#[test]
fn a_value_that_breaks_its_schema_is_an_error_with_its_path() {
    let second = |reading| error(&report(&[Reading::default(), reading]));
    let valued = |value| second(Reading { value, ..Reading::default() });
    assert_eq!(valued(f32::NAN), "readings[1].value: expected a finite number, got NaN");
    assert_eq!(valued(f32::NEG_INFINITY), "readings[1].value: expected a finite number, got infinity");
    assert_eq!(valued(100.5), "readings[1].value: expected at most 100, got 100.5");
    assert_eq!(
        second(Reading { note: Some("long".into()), ..Reading::default() }),
        "readings[1].note: too long"
    );
    assert_eq!(
        second(Reading { marks: vec![0.0, 1.0, -0.0], ..Reading::default() }),
        "readings[1].marks[2]: items must be unique"
    );
    assert_eq!(
        error(&External::Go { to: Code("x".into()), fast: None }),
        "Go.to: expected at least 2 characters, got 1"
    );
    assert_eq!(error(&Adjacent::Level(4)), "c: expected at most 3, got 4");
    assert_eq!(error(&Scores([("a\"b".into(), 4)].into())), r#"["a\"b"]: expected at most 3, got 4"#);
    assert_eq!(error(&[Partly::Sent, Partly::Kept]), "[1]: this variant is skipped, so it cannot be encoded");
    assert_eq!(error(&RawJson::parse(r#"{"a":1,"a":2}"#).unwrap()), "repeated key; give it once");
}

#[test]
fn a_merged_map_cannot_repeat_a_key_of_its_object() {
    let paging = Paging { page: 1, cursor: None };
    assert_eq!(
        error(&WithRest { rest: [("cursor".into(), true)].into(), id: 1, paging }),
        "cursor: repeated key; give it once"
    );
    assert_eq!(
        error(&Merged::Scores(Scores([("type".into(), 1)].into()))),
        "type: repeated key; give it once"
    );

    impl_tool! { struct Files { id: u8, #[schema(flatten)] sizes: BTreeMap<std::path::PathBuf, u8> } }
    assert_eq!(error(&Files { id: 1, sizes: [("id".into(), 2)].into() }), "id: repeated key; give it once");
}

#[test]
fn unordered_items_that_are_equal_are_repeats() {
    use std::collections::HashMap;

    impl_tool! { struct Rows(#[schema(unique_items)] Vec<HashMap<String, u8>>); }
    let row = || (0..20).map(|index| (index.to_string(), index)).collect();
    assert_eq!(error(&Rows(vec![row(), row()])), "[1]: items must be unique");
}

#[test]
fn depth_is_limited() {
    let nested = |depth| (0..depth).fold(Nested::Leaf(1), |inner, _| Nested::Branch(vec![inner]));
    assert_eq!(to_string(&nested(128)).unwrap().len(), 257);
    assert_eq!(to_string(&nested(129)).unwrap_err().kind(), ErrorKind::TooDeep);
}

#[test]
fn a_full_buffer_says_how_much_room_is_needed() {
    let value = Paging { page: 12, cursor: Some("é\n".into()) };
    for room in 0..27 {
        let error = to_slice(&value, &mut vec![0; room]).unwrap_err();
        assert_eq!((error.kind(), error.excerpt()), (ErrorKind::BufferFull, "27"));
    }
    assert_eq!(to_slice(&value, &mut [0; 27]).unwrap(), r#"{"page":12,"cursor":"é\n"}"#);
}

#[test]
fn the_text_is_the_same_wherever_the_buffer_ends() {
    impl_tool! {
        struct Nothing {
            absent: Option<u8>,
        }

        #[schema(tag = "a_tag_that_is_too_long_to_pad_out")]
        enum Step {
            Stop,
            AVariantWhoseNameIsTooLongToPadOut { a_key_of_twenty_eight_bytes_: bool, a_key_of_twenty_nine_bytes___: Nothing },
        }
    }
    let long = Step::AVariantWhoseNameIsTooLongToPadOut {
        a_key_of_twenty_eight_bytes_: false,
        a_key_of_twenty_nine_bytes___: Nothing { absent: None },
    };
    let value =
        (Nothing { absent: Some(7) }, [Step::Stop, long], -123_456_789, [0.0, -19.9, 0.1 + 0.2], 1e-7f32);
    let expected = concat!(
        r#"[{"absent":7},[{"a_tag_that_is_too_long_to_pad_out":"Stop"},"#,
        r#"{"a_tag_that_is_too_long_to_pad_out":"AVariantWhoseNameIsTooLongToPadOut","#,
        r#""a_key_of_twenty_eight_bytes_":false,"a_key_of_twenty_nine_bytes___":{}}],"#,
        r#"-123456789,[0.0,-19.9,0.30000000000000004],1.0e-7]"#,
    );
    for room in 0..expected.len() + 64 {
        let (mut buffer, mut streamed) = (vec![0xff; room], String::new());
        assert_eq!(to_slice(&value, &mut buffer).ok(), (room >= expected.len()).then_some(expected));
        let mut sink = |part: &str| streamed += part;
        let mut writer = Writer::streaming(&mut buffer, &mut sink);
        to_writer(&value, &mut writer).unwrap();
        writer.flush();
        assert_eq!(streamed, expected);
    }
}

#[test]
fn a_check_runs_only_on_a_value_that_meets_its_constraints() {
    fn starts_low(values: &[u8]) -> Result<(), &'static str> {
        if values[0] < 10 { Ok(()) } else { Err("start below 10") }
    }
    fn whole(series: &Series) -> Result<(), &'static str> {
        starts_low(&series.values)
    }
    toolschema::impl_tool! {
        #[schema(check = whole)]
        struct Series { #[schema(min_items = 1, check = starts_low)] values: Vec<u8> }
    }
    let error = |values| toolschema::to_string(&Series { values }).unwrap_err().to_string();
    assert_eq!(error(vec![]), "values: expected at least 1 item, got 0");
    assert_eq!(error(vec![10]), "values: start below 10");
}

#[test]
fn names_of_every_length_are_written_whole() {
    macro_rules! check {
        ($($name:literal)*) => {$({
            toolschema::impl_tool! {
                #[derive(Debug, PartialEq)]
                enum Kind { #[schema(rename = $name)] Only }
                #[derive(Debug, PartialEq)]
                struct Holder { #[schema(rename = $name)] kind: Kind, last: [Kind; 2] }
            }
            let value = Holder { kind: Kind::Only, last: [Kind::Only, Kind::Only] };
            let text = format!(r#"{{"{0}":"{0}","last":["{0}","{0}"]}}"#, $name);
            assert_eq!(to_string(&value).unwrap(), text);
            assert_eq!(toolschema::from_str::<Holder>(&text).unwrap(), value);
        })*};
    }
    check! {
        "a"
        "abcdefghijklmno"
        "abcdefghijklmnop"
        "abcdefghijklmnopq"
        "abcdefghijklmnopqrstuvwxyz0"
        "abcdefghijklmnopqrstuvwxyz01"
        "abcdefghijklmnopqrstuvwxyz012"
        "abcdefghijklmnopqrstuvwxyz0123"
        "abcdefghijklmnopqrstuvwxyz01234"
        "abcdefghijklmnopqrstuvwxyz012345"
        "abcdefghijklmnopqrstuvwxyz0123456"
    }
}
