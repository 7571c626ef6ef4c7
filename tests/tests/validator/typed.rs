//! `Value` and `Validator` beside declared types.

use toolschema::{ErrorKind, Options, Schema, impl_tool};
use toolschema_ext::{Errors, Map, Value};

use crate::{compiled, json};

impl_tool! {
    #[derive(Debug, PartialEq)]
    struct Event {
        payload: Value,
        labels: Map,
    }
}

impl_tool! {
    #[schema(rename_all = "lowercase")]
    enum Cabin {
        Economy,
        Business,
    }
}

impl_tool! {
    #[schema(tag = "kind")]
    enum Payment {
        Card { number: String },
        Cash,
    }
}

impl_tool! {
    struct Booking {
        #[schema(min_length = 2)]
        name: String,
        #[schema(format = "email")]
        email: Option<String>,
        #[schema(pattern = "^[A-Z]{3}$")]
        origin: Option<String>,
        #[schema(max = 9)]
        seats: Option<u8>,
        cabin: Option<Cabin>,
        refundable: Option<bool>,
        #[schema(max_items = 2, unique_items)]
        rows: Option<Vec<u16>>,
        payment: Option<Payment>,
    }
}

#[test]
fn a_value_is_a_field_of_any_type() {
    let text = r#"{"payload":{"z":[1.10,1e999],"a":null},"labels":{"k":"\n"}}"#;
    let event: Event = toolschema::from_str(text).unwrap();
    assert_eq!(toolschema::to_string(&event).unwrap(), text);
    assert_eq!(Value::from_typed(&event).unwrap().to_typed::<Event>().unwrap(), event);
    assert!(compiled(Event::SCHEMA).is_valid_str(text));

    let repeated = toolschema::from_str::<Event>(r#"{"payload":{"a":1,"a":1},"labels":{}}"#).unwrap_err();
    assert_eq!((repeated.kind(), repeated.path()), (ErrorKind::RepeatedKey, "payload.a"));
    let deep = (0..10_000).fold(Value::Null, |value, _| vec![value].into());
    assert_eq!(toolschema::to_string(&deep).unwrap_err().kind(), ErrorKind::TooDeep);
    assert_eq!(deep.to_typed::<Value>().unwrap_err().kind(), ErrorKind::TooDeep);
}

#[test]
fn errors_read_as_the_typed_decoders_do() {
    let validator = compiled(Booking::SCHEMA);
    for text in [
        "[]",
        "{}",
        r#"{"name":"A","email":"ada","origin":"lhr","seats":12,"cabin":"econony","refundable":"yes"}"#,
        r#"{"name":1,"seats":1.5,"cabin":2,"sets":1,"rows":[-1,"x"]}"#,
        r#"{"name":"Ada","rows":[1,2,3],"payment":{"kind":"Cheque"}}"#,
        r#"{"name":"Ada","rows":[1,1],"payment":{}}"#,
        r#"{"name":"Ada","name":"Ada"}"#,
        r#"{"name":"Ada","rows":[1,]}"#,
        r#"{"name":"Ad"#,
    ] {
        let mut typed = Errors::new();
        assert!(Options::STRICT.decode::<Booking>(text, &mut [], &mut typed).is_err());
        assert_eq!(validator.validate_str(text).unwrap_err(), typed, "{text}");
    }
}

#[test]
fn coercion_gives_what_the_typed_decoder_reads() {
    let text = r#"{"name":"Ada","email":null,"seats":"2","cabin":"BUSINESS","refundable":"true","rows":"[\"1\",2.0]",
        "payment":"{\"kind\":\"card\",\"number\":\"42\"}"}"#;
    let mut scratch = toolschema::decode::Scratch::default();
    let typed: Booking = Options::LENIENT.decode_on_heap(text, &mut scratch, &mut Errors::new()).unwrap();
    let (untyped, _) = compiled(Booking::SCHEMA).coerce(json(text), false).unwrap();
    assert_eq!(untyped.to_string(), toolschema::to_string(&typed).unwrap());
}
