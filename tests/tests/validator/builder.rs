use toolschema_ext::{FieldType, ObjectSchema, Value};

#[test]
fn builds_plain_json_schema() {
    let schema = ObjectSchema::new("Order")
        .description("One \"order\"")
        .required("id", FieldType::String, "")
        .required("size", FieldType::one_of(["S", "M"]), "Shirt size")
        .optional("id", FieldType::Integer.with("minimum", 1), "")
        .field("notes", FieldType::array_of(ObjectSchema::new("").allow_extra(true)), true, "");
    let expected = concat!(
        r#"{"type":"object","title":"Order","description":"One \"order\"","properties":{"#,
        r#""id":{"type":"integer","minimum":1},"size":{"type":"string","enum":["S","M"],"description":"Shirt size"},"#,
        r#""notes":{"type":"array","items":{"type":"object","properties":{},"required":[]}}},"#,
        r#""required":["size","notes"],"additionalProperties":false}"#
    );
    assert_eq!(Value::from(schema.clone()).to_string(), expected);
    let validator = schema.build().unwrap();
    assert!(validator.is_valid_str(r#"{"size":"S","notes":[{"any":1}]}"#));
    assert!(!validator.is_valid_str(r#"{"size":"S","notes":[],"any":1}"#));
}

#[test]
fn a_bad_keyword_is_an_error() {
    let error =
        ObjectSchema::new("A").required("n", FieldType::Number.with("minimum", "1"), "").build().unwrap_err();
    assert_eq!(error.location(), "#/properties/n/minimum");
}
