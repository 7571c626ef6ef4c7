//! The labelled replies, and those recorded from a small model.

use std::collections::BTreeMap;

use toolschema::impl_tool;
use toolschema_ext::{ExtractErrorKind, Validator, Value};
use toolschema_tests::data;

use crate::both;

fn lines(path: &str) -> Vec<Value> {
    std::fs::read_to_string(data(path)).unwrap().lines().map(|line| line.parse().unwrap()).collect()
}

fn untyped(case: &Value) -> Result<Value, ExtractErrorKind> {
    let validator = Validator::from_value(case["schema"].clone()).unwrap();
    validator.extract(case["reply"].as_str().unwrap()).map(|found| found.value).map_err(|error| error.kind())
}

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn every_value_is_right_and_none_is_wrong() {
    let cases = lines("replies/cases.jsonl");
    assert!(cases.len() >= 136);
    for case in cases {
        let result = untyped(&case);
        assert_eq!(result.as_ref().ok(), case.get("value"), "{}", case["id"]);
        if case["kind"] == "truncated" && result.is_err() {
            assert_eq!(result, Err(ExtractErrorKind::Truncated), "{}", case["id"]);
        }
    }
}

macro_rules! declare {
    ($($(#[$($attribute:tt)*])* $kind:ident $name:ident { $($body:tt)* })*) => {$(
        impl_tool! { $(#[$($attribute)*])* $kind $name { $($body)* } }
    )*};
}

declare! {
    struct Led { #[schema(max = 39)] pin: u8, on: bool, rgb: Option<[u8; 3]> }
    struct File { #[schema(min_length = 1)] path: String, content: String, append: Option<bool> }
    struct Tree { name: String, children: Option<Vec<Tree>> }
    struct Commands { #[schema(min_items = 1)] commands: Vec<String>, timeout_s: Option<u16> }
    struct Translation { lang: String, text: String }
    struct Post { #[schema(max = 18446744073709551615)] channel_id: u64, text: String, reply_to: Option<u64> }
    struct Stock { warehouse: String, counts: BTreeMap<String, u32> }
    struct Thermostat { room: String, target_c: f64, mode: Mode, hold_minutes: Option<u16> }
    struct Filters { lang: Option<String>, year: Option<u16>, tags: Option<Vec<String>> }
    struct Point { lat: f64, lon: f64 }
    struct Trip { from: Point, to: Point, mode: Mode }
    struct Entity { text: String, label: Label }
    struct Plan { steps: Vec<Step> }
    #[schema(allow_extra)] struct Count { item: String, total: i64 }
    #[schema(allow_extra)] struct Grade { reason: String, score: u8, pass: bool }
    #[schema(allow_extra)] struct Reading { sensor: String, value: f64, unit: Option<Unit> }
    #[schema(allow_extra)] struct Search { query: String, limit: Option<u8>, sort: Option<String>, filters: Option<Filters> }
    #[schema(rename_all = "lowercase")] enum Mode { Heat, Cool, Off, Walk, Bike, Rail }
    #[schema(rename_all = "lowercase")] enum Label { Place, Org, Product, Date }
    #[schema(tag = "op", rename_all = "lowercase")] enum Step { Drive { cm: i16 }, Turn { degrees: i16 }, Say { words: String } }
    enum Unit { #[schema(rename = "mW")] Milli, #[schema(rename = "MW")] Mega, #[schema(rename = "kW")] Kilo, W }
}

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn declared_types_give_the_same_values() {
    let mut compared = 0;
    for case in lines("replies/cases.jsonl") {
        let schema = &case["schema"];
        let typed = match (schema["required"][0].as_str(), schema["items"]["required"][0].as_str()) {
            (Some("pin"), _) => both::<Led>,
            (Some("path"), _) => both::<File>,
            (Some("commands"), _) => both::<Commands>,
            (Some("lang"), _) => both::<Translation>,
            (Some("channel_id"), _) => both::<Post>,
            (Some("warehouse"), _) => both::<Stock>,
            (Some("room"), _) => both::<Thermostat>,
            (Some("from"), _) => both::<Trip>,
            (Some("steps"), _) => both::<Plan>,
            (Some("item"), _) => both::<Count>,
            (Some("reason"), _) => both::<Grade>,
            (Some("sensor"), _) => both::<Reading>,
            (Some("query"), _) => both::<Search>,
            (_, Some("text")) => both::<Vec<Entity>>,
            _ if schema["$ref"] == "#/$defs/node" => both::<Tree>,
            _ if schema["items"]["type"] == "integer" => both::<Vec<u32>>,
            _ => continue,
        };
        assert_eq!(typed(case["reply"].as_str().unwrap()).as_ref().ok(), case.get("value"), "{}", case["id"]);
        compared += 1;
    }
    assert!(compared > 100, "{compared}");
}

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn recorded_replies_give_values_and_echoes_are_named() {
    let results: Vec<_> = lines("replies/model-replies.jsonl").iter().map(untyped).collect();
    let echoes = results.iter().filter(|result| **result == Err(ExtractErrorKind::SchemaEcho)).count();
    // 14 are valid as they stand, and one is an array in a string.
    assert_eq!(results.iter().flatten().count(), 15);
    assert!(echoes >= 25, "{echoes}");
}
