//! Random schemas and values, against the `jsonschema` crate.

use fastrand::Rng;
use serde_json::{Value as Json, json};
use toolschema_ext::{SchemaErrorKind, Validator};

const KEYS: [&str; 4] = ["a", "b", "cc", "a key of more than twenty-two bytes"];

fn pick<T: Copy>(random: &mut Rng, options: &[T]) -> T {
    options[random.usize(..options.len())]
}

fn value(random: &mut Rng, depth: u32) -> Json {
    match random.u8(..if depth == 0 { 5 } else { 9 }) {
        0 => json!(pick(random, &[None, Some(true), Some(false)])),
        1 => json!(random.i8(-2..5)),
        2 => json!(pick(random, &[0.5, -1.25, 2.5, 1e30])),
        3 | 4 => json!(pick(random, &["", "a", "A", "cc", "é\n", "1", "true", "[1]", "{}"])),
        5 | 6 => (0..random.usize(..4)).map(|_| value(random, depth - 1)).collect(),
        _ => (0..random.usize(..4)).map(|_| (pick(random, &KEYS), value(random, depth - 1))).collect(),
    }
}

fn schema(random: &mut Rng, depth: u32) -> Json {
    if random.u8(..12) == 0 {
        return json!(random.bool());
    }
    (0..random.usize(1..4)).map(|_| keyword(random, depth)).collect()
}

fn keyword(random: &mut Rng, depth: u32) -> (&'static str, Json) {
    const TYPES: &[&str] = &["string", "integer", "number", "array", "object", "null", "boolean"];
    const BOUNDS: &[&str] = &["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"];
    const COUNTS: &[&str] = &[
        "minLength",
        "maxLength",
        "minItems",
        "maxItems",
        "minProperties",
        "maxProperties",
        "minContains",
        "maxContains",
    ];
    const SINGLE: &[&str] = &[
        "items",
        "contains",
        "additionalProperties",
        "propertyNames",
        "not",
        "if",
        "then",
        "else",
        "unevaluatedItems",
        "unevaluatedProperties",
    ];
    match random.u8(..if depth == 0 { 10 } else { 22 }) {
        0 | 1 => ("type", json!(pick(random, TYPES))),
        2 => (pick(random, BOUNDS), json!(pick(random, &[0.5, 1.0, 2.0]))),
        3 => (pick(random, COUNTS), json!(random.u8(..3))),
        4 => ("enum", (0..3).map(|_| value(random, 1)).collect()),
        5 if random.bool() => ("const", value(random, 1)),
        5 => ("uniqueItems", json!(true)),
        6 => ("required", json!([pick(random, &KEYS)])),
        7 => ("dependentRequired", json!({pick(random, &KEYS): [pick(random, &KEYS)]})),
        8 => ("pattern", json!(pick(random, &["^a", "c$", "^[a-z]+$"]))),
        9 => ("$ref", json!(pick(random, &["#", "#/$defs/shared"]))),
        10..14 => (pick(random, SINGLE), schema(random, depth - 1)),
        20.. => {
            let branch = |random: &mut Rng| {
                let (tag, other) =
                    (json!({"const": pick(random, &["a", "A", "cc"])}), schema(random, depth - 1));
                json!({"properties": {"a": tag, "b": other}, "required": [pick(random, &KEYS[..2])]})
            };
            (pick(random, &["anyOf", "oneOf"]), (0..3).map(|_| branch(random)).collect())
        }
        14..17 => {
            let keyword = pick(random, &["allOf", "anyOf", "oneOf", "prefixItems"]);
            (keyword, (0..random.usize(1..4)).map(|_| schema(random, depth - 1)).collect())
        }
        _ => {
            let keyword =
                pick(random, &["properties", "properties", "patternProperties", "dependentSchemas"]);
            (keyword, (0..2).map(|_| (pick(random, &KEYS), schema(random, depth - 1))).collect())
        }
    }
}

#[test]
fn random_schemas_get_the_verdicts_of_jsonschema() {
    let mut random = Rng::with_seed(4);
    let mut verdicts = [0; 2];
    for _ in 0..4000 {
        let mut root = schema(&mut random, 3);
        if let Some(keywords) = root.as_object_mut() {
            keywords.insert("$defs".into(), json!({"shared": schema(&mut random, 1)}));
        }
        let ours = match Validator::new(&root.to_string()) {
            Err(error) if error.kind() == SchemaErrorKind::Loop => continue,
            result => result.unwrap(),
        };
        let theirs = jsonschema::validator_for(&root).unwrap();
        for _ in 0..20 {
            let value = value(&mut random, 3);
            let valid = crate::verdict(&ours, &crate::json(&value.to_string()));
            assert_eq!(valid, theirs.is_valid(&value), "{root} on {value}");
            verdicts[usize::from(valid)] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 10_000), "{verdicts:?}");
}

#[test]
fn text_that_is_not_strict_json_never_passes() {
    let wide: Json = (0..70).map(|key| (format!("k{key}"), json!({}))).collect();
    let schemas = [
        json!({}),
        json!({"not": {"type": "null"}}),
        json!({"properties": wide}),
        json!({"uniqueItems": true}),
    ];
    for validator in schemas.iter().map(|schema| crate::compiled(&schema.to_string())) {
        for size in [1, 8, 9, 10, 70] {
            let members: String = (0..size).map(|key| format!(r#""k{key}":{{"a":0}},"#)).collect();
            assert!(validator.is_valid_str(&format!(r#"{{{members}"new":0}}"#)));
            for repeated in [0, size - 1] {
                assert!(!validator.is_valid_str(&format!(r#"{{{members}"\u006b{repeated}":0}}"#)), "{size}");
            }
        }
        for text in
            ["", "[1,]", "{} x", "[01]", r#"["\ud800"]"#, "[tru]", &("[".repeat(129) + &"]".repeat(129))]
        {
            assert!(!validator.is_valid_str(text) && validator.validate_str(text).is_err(), "{text}");
        }
    }
}
