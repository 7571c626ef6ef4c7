//! Heap-free types never touch the heap, even when the library is built with `std`.

use std::fmt::Write;

use allocation_counter::measure;
use toolschema::{Call, Decimal, Errors, Options, RawJson, Schema, Tool, Toolbox};
use toolschema::{from_str_in, impl_tool, to_slice, toolbox};

use crate::gallery::Unit;

impl_tool! {
    /// Sets a channel.
    #[schema(allow_extra)]
    struct Set<'a> {
        #[schema(pattern = "^[a-z\\n]+$")]
        label: &'a str,
        #[schema(format = "email")]
        owner: &'a str,
        #[schema(unique_items, default = [1, 2, 3])]
        pins: [u8; 3],
        #[schema(flatten)]
        scale: Scale,
        mode: Mode,
        address: Option<std::net::Ipv4Addr>,
        other: Option<RawJson<'a>>,
    }

    struct Scale { gain: f64, offset: Decimal<2>, unit: Unit }

    #[schema(tag = "kind")]
    enum Mode { Off, Pulse { width: Width } }

    #[schema(untagged)]
    enum Width { Auto(bool), Micros(u32) }
}

const GOOD: &str = r#"{"owner":"a@b.c","label":"a\nb","gain":1.2345678901234567e-30,"offset":0.5,"unit":"kelvin","extra":{"a":1},
    "mode":{"width":20,"kind":"Pulse"},"address":"192.0.2.\u0031","other":{"a":[1],"b":2}}"#;
const BAD: &str = r#"{"owner":"a","label":"A","pins":[1,1,2],"gain":"x","unit":"kelvn","mode":{"kind":"Pulse","width":[]}}"#;

fn set(set: Set<'_>) -> Result<Scale, &'static str> {
    if set.label.is_empty() { Err("no label") } else { Ok(set.scale) }
}

toolbox! { struct Device { set } }

#[track_caller]
fn assert_no_allocation(run: impl FnOnce()) {
    assert_eq!(measure(run).count_total, 0);
}

#[test]
fn the_counter_counts() {
    assert!(measure(|| _ = toolschema::to_string(&1)).count_total > 0);
}

#[test]
fn schemas() {
    assert_no_allocation(|| {
        assert!(
            Set::OPENAI_TOOL.contains(Set::SCHEMA)
                && Device::MCP_TOOLS.contains(Device::TOOLS[0].input_schema)
        );
    });
}

#[test]
fn decoding_and_encoding() {
    assert_no_allocation(|| {
        let scratch = &mut [0; 16];
        let value: Set<'_> = from_str_in(GOOD, scratch).unwrap();
        assert!(to_slice(&value, &mut [0; 256]).unwrap().starts_with(r#"{"label":"a\nb","#));
        assert!(to_slice(&value, &mut [0; 8]).is_err());
    });
}

#[test]
fn errors_and_their_wording() {
    assert_no_allocation(|| {
        let (mut errors, mut text) = (<Errors>::new(), heapless::String::<2048>::new());
        assert!(Options::LENIENT.decode::<Set<'_>>(BAD, &mut [], &mut errors).is_err());
        assert_eq!(errors.iter().count(), 7);
        write!(text, "{errors}{}", from_str_in::<Set<'_>>(BAD, &mut []).err().unwrap()).unwrap();
        assert!(text.ends_with("(and 6 more)"));
    });
}

#[test]
fn dispatch() {
    assert_no_allocation(|| {
        for (name, arguments, fails) in [("set", GOOD, false), ("set", BAD, true), ("get", "", true)] {
            let outcome =
                Device::call((), Call::new_in(name, arguments, &mut [0; 16], &mut [0; 1024])).is_error();
            assert_eq!(outcome, fails);
        }
    });
}

#[cfg(feature = "integrations")]
#[test]
fn heapless_and_foreign_types() {
    let text = r#"{"id":"123e4567-e89b-12d3-a456-426614174000","day":"2024-02-29","at":"2024-02-29T08:30:00+01:00","amount":1.50,"label":"a\n","readings":[1]}"#;
    assert_no_allocation(|| {
        let value: crate::gallery::Foreign = toolschema::from_str(text).unwrap();
        assert_eq!(to_slice(&value, &mut [0; 256]).unwrap(), text);
    });
}
