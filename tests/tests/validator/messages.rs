use toolschema::ErrorKind;

use crate::compiled;

#[track_caller]
fn says(schema: &str, text: &str, expected: &str) {
    assert_eq!(compiled(schema).validate_str(text).unwrap_err().to_string(), expected);
}

#[test]
fn all_problems_come_together_with_their_paths() {
    let schema = r#"{"type":"object","required":["name","flights"],"additionalProperties":false,"properties":{
        "name":{"type":"string"},"dry_run":{"type":"boolean"},"class":{"enum":["economy","business"]},
        "flights":{"items":{"properties":{"seats":{"type":"integer","maximum":9},"day":{"format":"date"}}}}}}"#;
    let text = r#"{"dryrun":true,"class":"econony","flights":[{"seats":1.5},{"seats":12,"day":"May 1"}]}"#;
    let expected = [
        r#"dryrun: unknown key; expected one of "name", "dry_run", "class", "flights" (did you mean "dry_run"?)"#,
        r#"class: expected one of "economy", "business", got "econony" (did you mean "economy"?)"#,
        "flights[0].seats: expected an integer, got 1.5",
        "flights[1].seats: expected at most 9, got 12",
        r#"flights[1].day: expected the date format, as in "2024-12-31", got "May 1""#,
        "name: missing required key",
    ];
    says(schema, text, &expected.join("\n"));
    let errors = compiled(schema).validate_str(text).unwrap_err();
    assert_eq!(errors[3].kind(), ErrorKind::OutOfRange);
    assert_eq!((errors[3].path(), errors[3].message()), ("flights[1].seats", "expected at most 9, got 12"));
}

#[test]
fn each_keyword_says_what_it_wants() {
    says(r#"{"type":["null","string","number"]}"#, "[1]", "expected a string, a number or null, got [1]");
    says(r#"{"enum":["a",1,null]}"#, "2", r#"expected one of "a", 1, null, got 2"#);
    says(r#"{"minLength":2}"#, r#""é""#, "expected at least 2 characters, got 1");
    says(r#"{"pattern":"^a"}"#, r#""b""#, r#"expected a string matching ^a, got "b""#);
    says(r#"{"multipleOf":0.01}"#, "1.001", "expected a multiple of 0.01, got 1.001");
    says(r#"{"prefixItems":[{}],"items":false}"#, "[1,2,3]", "expected at most 1 item, got 3");
    says(r#"{"uniqueItems":true}"#, "[1,2,2.0,1]", "[2]: items must be unique, got 2.0");
    says(r#"{"contains":{"const":3}}"#, "[1]", "expected at least 1 item to be 3, got 0");
    says(r#"{"not":{"type":"null"}}"#, "null", "expected anything but null, got null");
    says(
        r#"{"not":{"required":["a"]}}"#,
        r#"{"a":1}"#,
        r#"expected anything but an object with "a", got {"a":1}"#,
    );
    says(
        r#"{"dependentRequired":{"a":["b"]}}"#,
        r#"{"a":1}"#,
        r#"b: missing required key: it must come with "a""#,
    );
    says(r#"{"properties":{"a b":false}}"#, r#"{"a b":1}"#, r#"["a b"]: expected no value here, got 1"#);
    says(r#"{"unevaluatedProperties":false}"#, r#"{"a":1}"#, "a: unknown key");
    says(
        r#"{"propertyNames":{"maxLength":1}}"#,
        r#"{"ab":1}"#,
        "ab: expected at most 1 character, got 2 (for the key itself)",
    );
    says("{}", r#"{"a":{"b":1,"b":1}}"#, "a.b: repeated key; give it once");
    says(r#"{"allOf":[{"type":"null"},{"type":"null"}]}"#, "1", "expected null, got 1");
}

#[test]
fn a_union_speaks_of_its_closest_branch() {
    let nullable = r#"{"anyOf":[{"type":"integer","minimum":1},{"type":"null"}]}"#;
    says(nullable, "0", "expected at least 1, got 0");
    says(nullable, "true", "expected an integer or null, got true");
    says(r#"{"oneOf":[{"const":"a"},{"const":"b"}]}"#, r#""c""#, r#"expected one of "a", "b", got "c""#);
    says(r#"{"oneOf":[{"minimum":1},{"maximum":3}]}"#, "2", "ambiguous: fits more than one form, got 2");

    let tagged = r#"{"anyOf":[
        {"properties":{"op":{"const":"drive"},"cm":{"type":"integer"}},"required":["op","cm"]},
        {"properties":{"op":{"const":"turn"},"degrees":{"type":"integer"}},"required":["op","degrees"]}]}"#;
    says(tagged, r#"{"op":"turn","cm":1}"#, r#"degrees: missing required key (closest match: "turn")"#);
    says(tagged, r#"{"op":"fly"}"#, r#"op: expected one of "drive", "turn", got "fly""#);

    let untagged = r##"{"$defs":{"Circle":{"required":["radius"]}},
        "anyOf":[{"$ref":"#/$defs/Circle"},{"required":["width","height"]}]}"##;
    says(untagged, r#"{"width":1}"#, "height: missing required key (closest match: option 2 of 2)");
    says(untagged, "{}", r#"radius: missing required key (closest match: "Circle")"#);
}

#[test]
fn long_lists_and_long_input_are_clipped() {
    let text = format!("[{}0]", format!("\"{}\\n\",", "x".repeat(1000)).repeat(100));
    let errors = compiled(r#"{"items":{"type":"integer"}}"#).validate_str(&text).unwrap_err();
    assert!(errors.is_incomplete() && errors.len() == 16);
    assert!(errors.to_string().len() < 2000 && errors.to_string().ends_with("(and more)"));
}
