use toolschema::Coercion::{self, EncodedJson, LetterCase, NullAsAbsent, QuotedBool, QuotedNumber};
use toolschema::ErrorKind;

use crate::{compiled, json};

#[track_caller]
fn becomes(schema: &str, text: &str, expected: &str, changes: &[(&str, Coercion)]) {
    let (value, made) = compiled(schema).coerce(json(text), false).unwrap();
    assert_eq!(value.to_string(), expected);
    assert_eq!(made.iter().map(|(path, kind)| (path.as_str(), *kind)).collect::<Vec<_>>(), changes);
}

#[track_caller]
fn refusal(schema: &str, text: &str) -> toolschema_ext::Errors {
    compiled(schema).coerce(json(text), false).unwrap_err()
}

#[test]
fn each_change_is_made_and_listed() {
    let schema = r#"{"required":["n"],"properties":{"n":{"type":"integer"},"on":{"type":"boolean"},"note":{"type":"string"},
        "mode":{"enum":["heat","cool"]},"rgb":{"type":"array","items":{"type":"integer"}},"maybe":{"type":["string","null"]}}}"#;
    becomes(
        schema,
        r#"{"n":"18446744073709551617","on":"true","note":null,"mode":"HEAT","rgb":"[\"1\", 2.0]","maybe":null}"#,
        r#"{"n":18446744073709551617,"on":true,"mode":"heat","rgb":[1,2],"maybe":null}"#,
        &[
            ("n", QuotedNumber),
            ("on", QuotedBool),
            ("note", NullAsAbsent),
            ("mode", LetterCase),
            ("rgb", EncodedJson),
            ("rgb[0]", QuotedNumber),
        ],
    );
    becomes(r#"{"items":{"type":"integer"}}"#, "[3.0,1e2,1e999]", "[3,100,1e999]", &[]);
    becomes(r#"{"items":{"type":"number"}}"#, r#"[3.0,"1.50"]"#, "[3.0,1.50]", &[("[1]", QuotedNumber)]);
    becomes(r#"{"enum":[1,2]}"#, r#""2""#, "2", &[("", QuotedNumber)]);
    becomes(
        r#"{"unevaluatedProperties":{"type":"integer"}}"#,
        r#"{"a":"1"}"#,
        r#"{"a":1}"#,
        &[("a", QuotedNumber)],
    );
    let conditional = r#"{"if":{"required":["a"]},"then":{"patternProperties":{"^a":{"type":"boolean"}}}}"#;
    becomes(conditional, r#"{"a":"false"}"#, r#"{"a":false}"#, &[("a", QuotedBool)]);
}

#[test]
fn nothing_else_is_guessed() {
    for text in [r#""007""#, r#""+1""#, r#"" 1""#, r#""1,234""#, r#""3.7""#, r#""""#, "true", "[1]", "null"] {
        assert_eq!(refusal(r#"{"type":"integer"}"#, text)[0].kind(), ErrorKind::WrongType, "{text}");
    }
    refusal(r#"{"type":"string"}"#, "1");
    refusal(r#"{"type":"boolean"}"#, r#""True""#);
    refusal(r#"{"type":"null"}"#, r#""null""#);
    refusal(r#"{"type":"array"}"#, r#""[1""#);
    refusal(r#"{"type":"object"}"#, r#""{\"a\":1,\"a\":2}""#);
    refusal(r#"{"enum":["mW","MW"]}"#, r#""mw""#);
    refusal(r#"{"enum":["é"]}"#, r#""É""#);
    refusal(r#"{"required":["a"],"properties":{"a":{"type":"string"}}}"#, r#"{"a":null}"#);
    refusal(r#"{"additionalProperties":{"type":"string"}}"#, r#"{"a":null}"#);
    refusal(r#"{"additionalProperties":false}"#, r#"{"a":null}"#);
}

#[test]
fn a_union_coerces_only_when_no_branch_fits_and_the_branches_agree() {
    becomes(r#"{"anyOf":[{"type":"integer"},{"type":"string"}]}"#, r#""77""#, r#""77""#, &[]);
    becomes(r#"{"anyOf":[{"type":"integer"},{"type":"number"}]}"#, r#""7""#, "7", &[("", QuotedNumber)]);
    let twins = r#"{"items":{"anyOf":[{"const":"mW"},{"const":"MW"}]}}"#;
    assert_eq!(
        refusal(twins, r#"["mw"]"#).to_string(),
        r#"[0]: ambiguous: fits more than one form, got "mw""#
    );
    let crossed =
        r#"{"anyOf":[{"properties":{"a":{"type":"integer"}}},{"properties":{"b":{"type":"integer"}}}]}"#;
    assert_eq!(refusal(crossed, r#"{"a":"1","b":"2"}"#)[0].kind(), ErrorKind::Ambiguous);
}

#[test]
fn errors_leave_out_what_could_be_mended() {
    let schema = r#"{"anyOf":[{"type":"null"},{"type":"object","properties":{"a":{"type":"integer"},"b":{"maximum":1}}}]}"#;
    assert_eq!(refusal(schema, r#"{"a":"1","b":2}"#).to_string(), "b: expected at most 1, got 2");
    assert_eq!(refusal(schema, r#""{\"b\":2}""#).to_string(), "b: expected at most 1, got 2");
}

#[test]
fn allow_extra_keeps_extra_members_and_never_refuses_what_fits() {
    let closed = |key: &str| {
        format!(r#"{{"properties":{{"{key}":{{"type":"integer"}}}},"additionalProperties":false}}"#)
    };
    let (value, _) = compiled(&closed("a")).coerce(json(r#"{"a":"1","x":null}"#), true).unwrap();
    assert_eq!(value.to_string(), r#"{"a":1,"x":null}"#);
    for schema in
        [format!(r#"{{"oneOf":[{},{}]}}"#, closed("a"), closed("b")), format!(r#"{{"not":{}}}"#, closed("b"))]
    {
        assert!(compiled(&schema).coerce(json(r#"{"a":1}"#), true).is_ok(), "{schema}");
    }
}

#[test]
fn depth_carries_into_encoded_strings() {
    let lists = r##"{"anyOf":[{"type":"array","items":{"$ref":"#"}},{"type":"null"}]}"##;
    let nested = |depth: usize, inside: &str| format!("{}{inside}{}", "[".repeat(depth), "]".repeat(depth));
    assert!(compiled(lists).coerce(json(&nested(64, &format!("\"{}\"", nested(64, "")))), false).is_ok());
    assert!(refusal(lists, &nested(64, &format!("\"{}\"", nested(65, "")))).is_limit());
}

#[test]
fn a_deep_tree_of_tagged_unions_is_mended() {
    let branch = |op| {
        format!(r##"{{"type":"object","properties":{{"arg":{{"$ref":"#"}},"op":{{"const":"{op}"}}}}}}"##)
    };
    let schema =
        format!(r#"{{"anyOf":[{},{{"type":"integer"}}]}}"#, ["neg", "abs", "sqrt"].map(branch).join(","));
    let nested = |leaf, op| r#"{"arg":"#.repeat(50) + leaf + &format!(r#","op":"{op}"}}"#).repeat(50);
    let (value, changes) = compiled(&schema).coerce(json(&nested(r#""4""#, "SQRT")), false).unwrap();
    assert_eq!((value.to_string(), changes.len()), (nested("4", "sqrt"), 51));
}
