//! The instructions for a schema.

use toolschema::impl_tool;
use toolschema_ext::{Validator, schema_to_prompt};

impl_tool! {
    struct Plan {
        /// What it is for,
        /// in a "few" words
        #[schema(max_length = 40)]
        goal: String,
        #[schema(format = "date")]
        due: Option<String>,
        #[schema(default = "low", enum_values = ["low", "high"])]
        priority: String,
        #[schema(min_items = 1)]
        steps: Vec<Step>,
        pins: Vec<u8>,
        subplans: Vec<Plan>,
    }

    #[schema(tag = "op", rename_all = "lowercase")]
    enum Step {
        /// Moves ahead
        Drive { cm: u32 },
        Stop,
    }
}

fn prompt(schema: &str) -> String {
    Validator::new(schema).unwrap().to_prompt()
}

#[test]
fn descriptions_constraints_unions_and_recursion_are_shown() {
    assert_eq!(schema_to_prompt::<Plan>(), include_str!("plan.txt").trim_end());
    assert_eq!(schema_to_prompt::<Plan>(), prompt(<Plan as toolschema::Schema>::SCHEMA));
}

#[test]
fn every_kind_of_schema_has_words() {
    for (schema, words) in [
        ("true", "any"),
        (
            r#"{"type":["integer","string"],"exclusiveMinimum":0,"multipleOf":5}"#,
            "integer or string (more than 0; a multiple of 5)",
        ),
        (
            r#"{"type":"array","items":{"type":"string","enum":["a","b"]},"uniqueItems":true}"#,
            r#"array of strings (each: one of "a", "b") (no repeats)"#,
        ),
        (
            r#"{"type":"array","items":{"type":"array","items":{"type":"integer","maximum":9},"maxItems":2},"minItems":3}"#,
            "[array of integers (each: at most 9) (at most 2 items)] (at least 3 items)",
        ),
        (
            r##"{"propertyNames":{"$ref":"#/$defs/a"},"$defs":{"a":{"type":"string","enum":["x","y"]}}}"##,
            r##"where "#/$defs/a" is string (one of "x", "y")"##,
        ),
        (r#"{"prefixItems":[{"type":"number"},{"const":1}],"items":false}"#, "[number, 1]"),
        (r#"{"additionalProperties":{"type":"boolean"}}"#, "<key>: boolean"),
        (r#"{"properties":{"a":{"type":["string","null"]}}}"#, "string or null // leave out if not given"),
        (r#"{"required":["id"]}"#, r#""id": any"#),
        (r#"{"type":"string","not":{"const":"root"}}"#, r#"string (not: {"const":"root"})"#),
        (r##"{"$defs":{"a":{"$anchor":"port","type":"integer"}},"items":{"$ref":"#port"}}"##, "[integer]"),
        (r##"{"properties":{"a":{"items":{"$ref":"#/properties/a"}}}}"##, "where <a> is [<a>]"),
    ] {
        assert!(prompt(schema).contains(words), "{schema}\n{}", prompt(schema));
    }
}

#[test]
fn text_from_a_schema_stays_on_its_line() {
    let text = prompt(r#"{"properties":{"a\n\"b":{"description":"x\r\n}\u2028y","pattern":"\n"}}}"#);
    assert_eq!(text.lines().count(), 4, "{text}");
    assert!(text.contains(r#""a\n\"b": any // x } y"#), "{text}");
}

#[test]
fn shared_definitions_are_written_once() {
    let level = |at: usize| {
        let next = format!(r##"{{"$ref":"#/$defs/d{}"}}"##, at + 1);
        format!(r#""d{at}":{{"properties":{{"left":{next},"right":{next}}}}},"#)
    };
    let levels: String = (0..60).map(level).collect();
    let schema = format!(r##"{{"$ref":"#/$defs/d0","$defs":{{{levels}"d60":{{}}}}}}"##);
    assert_eq!(prompt(&schema).matches("\"left\"").count(), 60);
}
