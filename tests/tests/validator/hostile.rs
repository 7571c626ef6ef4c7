//! Input made to exhaust time, memory or the stack gets an answer or a refusal.

use toolschema::ErrorKind;
use toolschema_ext::{Map, Validator, Value};

use crate::{compiled, json};

const MILLION: usize = 1_000_000;

fn joined(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect::<Vec<_>>().join(",")
}

/// A chain of definitions, each made by `link` from a reference to the next.
fn chain(length: usize, link: impl Fn(&str) -> String, last: &str, root: &str) -> Validator {
    let links =
        joined(length, |at| format!(r#""{at}":{}"#, link(&format!(r##"{{"$ref":"#/$defs/{}"}}"##, at + 1))));
    compiled(&format!(r##"{{{root}"$ref":"#/$defs/0","$defs":{{{links},"{length}":{last}}}}}"##))
}

#[test]
fn a_million_keys() {
    let validator = compiled(r#"{"additionalProperties":{"type":"integer"},"required":["999999"]}"#);
    let members = joined(MILLION, |key| format!(r#""{key}":0"#));
    assert!(validator.is_valid_str(&format!("{{{members}}}")));
    let errors = validator.validate_str(&format!(r#"{{{members},"500000":0}}"#)).unwrap_err();
    assert_eq!((errors[0].kind(), errors[0].path()), (ErrorKind::RepeatedKey, "500000"));
}

#[test]
fn a_million_digits() {
    let digits = "9".repeat(MILLION);
    let validator = compiled(r#"{"type":"integer","minimum":0,"multipleOf":9}"#);
    assert!(validator.is_valid_str(&digits) && validator.is_valid_str(&format!("9e{digits}")));
    assert!(validator.validate_str(&format!("0.{digits}")).unwrap_err().to_string().len() < 200);
    let long_bound = compiled(&format!(r#"{{"items":{{"maximum":{digits}}}}}"#));
    assert!(
        long_bound.validate_str(&format!("[{}]", joined(10_000, |_| "1".into()))).unwrap_err().is_limit()
    );
    assert!(long_bound.validate_str(&format!("[1{digits}]")).unwrap_err().to_string().len() < 2000);
}

#[test]
fn huge_unique_lists_and_enums() {
    let unique = compiled(r#"{"uniqueItems":true}"#);
    let items = joined(200_000, |item| format!(r#"{{"a":[{item}]}}"#));
    assert!(unique.is_valid_str(&format!("[{items}]")));
    assert_eq!(
        unique.validate_str(&format!(r#"[{items},{{"a":[7.0]}}]"#)).unwrap_err()[0].path(),
        "[200000]"
    );
    assert_eq!(unique.validate(&vec![0; 200_000].into()).unwrap_err()[0].path(), "[1]");
    let choices = joined(50_000, |item| format!(r#"{item},"{item}""#));
    assert!(
        compiled(&format!(r#"{{"items":{{"enum":[{choices}]}}}}"#)).is_valid_str(&format!("[{choices}]"))
    );
}

#[test]
fn exponential_references_are_answered() {
    for keyword in ["anyOf", "allOf"] {
        let validator =
            chain(60, |next| format!(r#"{{"{keyword}":[{next},{next}]}}"#), r#"{"type":"null"}"#, "");
        assert!(validator.is_valid_str("null"), "{keyword}");
        assert!(!validator.validate_str("1").unwrap_err().is_limit(), "{keyword}");
        assert!(validator.coerce(json(r#""1""#), false).is_err(), "{keyword}");
    }
}

#[test]
fn nested_untagged_unions_are_answered() {
    let branch = |tag| format!(r##"{{"properties":{{"next":{{"$ref":"#"}},"tag":{{"const":{tag}}}}}}}"##);
    let validator = compiled(&format!(r#"{{"type":"object","anyOf":[{}]}}"#, joined(3, branch)));
    let nested = |inside: &str| r#"{"next":"#.repeat(100) + inside + &r#","tag":2}"#.repeat(100);
    assert!(validator.is_valid_str(&nested("{}")));
    assert!(!validator.validate_str(&nested("1")).unwrap_err().is_limit());
    assert!(validator.coerce(json(&nested("1")), false).is_err());
}

#[test]
fn a_limit_is_never_a_branch_that_did_not_match() {
    let doubling = |next: &str| format!(r#"{{"anyOf":[{next},{next}]}}"#);
    let validator = chain(60, doubling, "true", r#""unevaluatedProperties":true,"#);
    let options = Validator::options().document("hard", validator.schema().clone());
    for schema in [r#"{"not":{"$ref":"hard"}}"#, r#"{"anyOf":[{"$ref":"hard"},true]}"#] {
        let validator = options.compile(schema).unwrap();
        assert_eq!(validator.validate_str("{}").unwrap_err()[0].kind(), ErrorKind::TooComplex);
        assert!(validator.coerce(json("{}"), false).unwrap_err().is_limit());
    }
}

#[test]
fn long_chains_do_not_overflow_the_stack() {
    assert!(chain(50_000, str::to_owned, r#"{"type":"null"}"#, "").is_valid_str("null"));
    let links: [fn(&str) -> String; 4] = [
        |next| format!(r#"{{"allOf":[{next}]}}"#),
        |next| format!(r#"{{"oneOf":[{next}],"unevaluatedItems":false}}"#),
        |next| format!(r#"{{"anyOf":[{next}],"minItems":0}}"#),
        |next| format!(r#"{{"if":true,"then":{next}}}"#),
    ];
    for link in links {
        assert!(chain(5000, link, "true", "").validate_str("[]").unwrap_err().is_limit());
        // The deepest chain that is allowed, with the longer frames of explaining and coercing.
        let longest = chain(500, link, r#"{"items":{"type":"integer"}}"#, "");
        assert!(!longest.validate_str(r#"["x"]"#).unwrap_err().is_limit());
        assert!(longest.coerce(json(r#"["x"]"#), false).is_err());
    }
}

#[test]
fn deep_values_and_schemas_built_by_code() {
    let nest = |wrap: fn(Value) -> Value| (0..100_000).fold(json("{}"), |value, _| wrap(value));
    let deep = nest(|value| vec![value].into());
    let recursive = compiled(r##"{"anyOf":[{"items":{"$ref":"#"}}]}"##);
    assert_eq!(recursive.validate(&deep).unwrap_err()[0].kind(), ErrorKind::TooDeep);
    assert!(recursive.coerce(deep.clone(), false).unwrap_err().is_limit());
    assert!(recursive.is_valid_str(&("[".repeat(128) + &"]".repeat(128))));
    assert!(!compiled(r#"{"uniqueItems":true}"#).is_valid(&vec![deep.clone(), deep.clone()].into()));
    assert!(compiled(r#"{"type":"null"}"#).validate(&deep).unwrap_err().to_string().len() < 100);
    assert!(Validator::from_value(Map::from_iter([("const", deep.clone())]).into()).unwrap().is_valid(&deep));

    let deep_schema =
        Validator::from_value(nest(|schema| Map::from_iter([("items", schema)]).into())).unwrap();
    assert!(deep_schema.clone().is_valid_str("[[[]]]"));
}

#[test]
fn hostile_patterns() {
    let text = Value::from("a".repeat(200_000) + "!");
    for source in ["^(a+)+$", "^(a|aa)*$", "(a*)*b"] {
        let errors = compiled(&format!(r#"{{"pattern":"{source}"}}"#)).validate(&text).unwrap_err();
        assert_eq!(errors[0].kind(), ErrorKind::PatternMismatch, "{source}");
    }
    assert!(compiled(r#"{"pattern":"(a|b)*a(a|b){1000}c"}"#).validate(&text).unwrap_err().is_limit());
    let many = joined(10_000, |at| format!(r#""^(a){{1,2000}}{at}":{{}}"#));
    let error = Validator::new(&format!(r#"{{"patternProperties":{{{many}}}}}"#)).unwrap_err();
    assert!(error.to_string().contains("too large"), "{error}");
}
