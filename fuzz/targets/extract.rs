//! Extraction: what it returns fits, valid JSON is never altered, and typed and untyped agree.
#![no_main]

use std::sync::LazyLock;

use toolschema::{Schema, from_str, impl_tool, to_string};
use toolschema_ext::{Validator, Value, extract};

impl_tool! {
    #[derive(Debug, PartialEq)]
    struct Order {
        name: String,
        count: Option<u8>,
        rush: Option<bool>,
        size: Option<Size>,
        parts: Option<Vec<Order>>,
    }

    #[derive(Debug, PartialEq)]
    enum Size { Small, Large }
}

static ORDER: LazyLock<Validator> = LazyLock::new(|| Validator::new(Order::SCHEMA).unwrap());
static LIST: LazyLock<Validator> = LazyLock::new(|| Validator::new(r#"{"type": "array"}"#).unwrap());

libfuzzer_sys::fuzz_target!(|reply: &str| {
    let typed = extract::<Order>(reply).map(|found| found.value).map_err(|error| error.to_string());
    let untyped = ORDER.extract(reply).map(|found| found.value).map_err(|error| error.to_string());
    assert_eq!(
        typed.as_ref().ok(),
        untyped.as_ref().ok().map(|value| from_str(&value.to_string()).unwrap()).as_ref(),
        "{typed:?} {untyped:?}"
    );
    if let Ok(order) = typed {
        assert_eq!(extract::<Order>(&to_string(&order).unwrap()).unwrap().value, order);
    }

    let list = LIST.extract(reply);
    if let Ok(value @ Value::Array(_)) = reply.parse() {
        assert_eq!(list.unwrap().value, value);
    }
});
