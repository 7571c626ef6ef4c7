use toolschema_ext::SchemaErrorKind::{Invalid, Loop, Syntax, Unresolved, Unsupported};
use toolschema_ext::{Draft, Validator};

use crate::{compiled, json};

static_assertions::assert_impl_all!(Validator: Send, Sync, Clone);

#[test]
fn a_bad_schema_is_refused_with_its_location() {
    let cases = [
        ("{", Syntax, "#"),
        (r#"{"type":"string","type":"null"}"#, Syntax, "#"),
        ("1", Invalid, "#"),
        (r#"{"type":"float"}"#, Invalid, "#/type"),
        (r#"{"type":[]}"#, Invalid, "#/type"),
        (r#"{"properties":{"a/b":{"required":true}}}"#, Invalid, "#/properties/a~1b/required"),
        (r#"{"required":["a","a"]}"#, Invalid, "#/required"),
        (r#"{"$defs":{"unused":{"minLength":-1}}}"#, Invalid, "#/$defs/unused/minLength"),
        (r#"{"anyOf":[]}"#, Invalid, "#/anyOf"),
        (r#"{"anyOf":[{},"string"]}"#, Invalid, "#/anyOf/1"),
        (r#"{"items":[{}]}"#, Invalid, "#/items"),
        (r#"{"multipleOf":0}"#, Invalid, "#/multipleOf"),
        (r#"{"exclusiveMinimum":true}"#, Invalid, "#/exclusiveMinimum"),
        (r##"{"$ref":"#a","$defs":{"x":{"$anchor":"a"},"y":{"$anchor":"a"}}}"##, Invalid, "#/$ref"),
        (r##"{"items":{"$ref":"#/$defs/nothing"}}"##, Unresolved, "#/items/$ref"),
        (r#"{"$ref":"https://example.com/schema.json"}"#, Unresolved, "#/$ref"),
        (r##"{"$ref":"#"}"##, Loop, "#"),
        (r##"{"$defs":{"a":{"anyOf":[{"not":{"$ref":"#/$defs/a"}}]}}}"##, Loop, "#/$defs/a"),
        (r#"{"$schema":"https://example.com/dialect"}"#, Unsupported, "#/$schema"),
        (r##"{"$recursiveRef":"#"}"##, Unsupported, "#/$recursiveRef"),
    ];
    for (schema, kind, location) in cases {
        let error = Validator::new(schema).unwrap_err();
        assert_eq!((error.kind(), error.location()), (kind, location), "{schema}: {error}");
    }
    let message = Validator::new(r#"{"maximum":"9"}"#).unwrap_err().to_string();
    assert_eq!(message, r#"schema error at #/maximum: expected a number, got "9""#);
    assert!(Validator::new(r#"{"pattern":"("}"#).unwrap_err().to_string().contains(r#"the pattern "(""#));
}

#[test]
fn a_fault_in_a_document_names_the_document() {
    let options = Validator::options().document("urn:shared", json(r#"{"type":1}"#));
    assert_eq!(options.compile(r#"{"$ref":"urn:shared"}"#).unwrap_err().location(), "urn:shared#/type");
    assert!(options.compile("true").is_ok());
}

#[test]
fn formats_are_asserted_unless_switched_off() {
    let schema = r#"{"format":"email"}"#;
    assert!(!compiled(schema).is_valid_str(r#""nobody""#));
    assert!(Validator::options().assert_formats(false).compile(schema).unwrap().is_valid_str(r#""nobody""#));
    assert!(compiled(r#"{"format":"postcode"}"#).is_valid_str(r#""nobody""#));
}

#[test]
fn the_schemas_own_draft_wins() {
    let keywords = r##""$ref":"#/definitions/a","type":"string","definitions":{"a":{}}"##;
    let draft7 = Validator::options().draft(Draft::Draft7);
    assert!(draft7.compile(&format!("{{{keywords}}}")).unwrap().is_valid_str("1"));
    let declared = format!(r#"{{"$schema":"https://json-schema.org/draft/2020-12/schema",{keywords}}}"#);
    assert!(!draft7.compile(&declared).unwrap().is_valid_str("1"));
    assert!(!compiled("\u{feff}\r\n{\"type\": \"string\"}\r\n").is_valid_str("1"));
}

#[test]
fn what_needs_a_feature_is_checked_in_full_or_refused() {
    let lookahead = Validator::new(r#"{"pattern":"^(?!a)"}"#);
    let relative = Validator::new(
        r#"{"$id":"https://example.com/a/b","$ref":"../c","$defs":{"c":{"$id":"/c","type":"null"}}}"#,
    );
    for validator in [lookahead, relative] {
        match validator {
            Ok(validator) => assert!(!validator.is_valid_str(r#""a""#) && validator.is_valid_str("null")),
            Err(error) => {
                assert!(!cfg!(feature = "integrations") && error.to_string().contains("feature"), "{error}")
            }
        }
    }
}

#[test]
fn numbers_are_exact() {
    let validator = compiled(r#"{"type":"integer","exclusiveMinimum":-0.5,"maximum":18446744073709551615}"#);
    for (text, valid) in
        [("-0", true), ("0e999999999", true), ("18446744073709551615.0", true), ("9999999999999999999", true)]
    {
        assert_eq!(validator.is_valid_str(text), valid, "{text}");
    }
    for text in ["18446744073709551616", "1e999999999", "-1", "1.0000000000000000000001"] {
        assert!(!validator.is_valid_str(text), "{text}");
    }
    assert!(compiled(r#"{"multipleOf":0.01}"#).is_valid_str("19.99"));
}
