// Followed by the generated declarations, `for_each_tool!` and `CALLS`.

use std::hint::black_box;

use toolschema_benches::{Race, cycle};

/// One call, read and written by each contestant in turn: toolschema, serde_json, sonic-rs.
struct Case {
    text: &'static str,
    decode: [fn(&str); 3],
    encode: [Box<dyn Fn() -> String>; 3],
}

/// `None` for a call that breaks its schema, or that relies on something serde cannot do.
fn case<T>(text: &'static str) -> Option<Case>
where
    T: toolschema::DecodeOwned
        + toolschema::Encode
        + serde::Serialize
        + serde::de::DeserializeOwned
        + 'static,
{
    serde_json::from_str::<T>(text).ok()?;
    let value: &T = Box::leak(Box::new(toolschema::from_str::<T>(text).ok()?));
    Some(Case {
        text,
        decode: [
            |text| drop(black_box(toolschema::from_str::<T>(text).unwrap())),
            |text| drop(black_box(serde_json::from_str::<T>(text).unwrap())),
            |text| drop(black_box(sonic_rs::from_str::<T>(text).unwrap())),
        ],
        encode: [
            Box::new(|| toolschema::to_string(value).unwrap()),
            Box::new(|| serde_json::to_string(value).unwrap()),
            Box::new(|| sonic_rs::to_string(value).unwrap()),
        ],
    })
}

fn race(cases: &[Case]) {
    println!("{} of {} BFCL calls are valid for all contestants.", cases.len(), CALLS.len());
    let (mut decode, mut encode) = (Race::default(), Race::default());
    for (index, name) in ["toolschema", "serde_json", "sonic-rs"].into_iter().enumerate() {
        decode = decode.with(name, cycle(cases, move |case| case.decode[index](case.text)));
        encode = encode.with(name, cycle(cases, move |case| case.encode[index]()));
    }
    decode.run("decode BFCL calls");
    encode.run("encode BFCL calls");
}

macro_rules! define_main {
    ($($tool:ty,)*) => {
        fn main() {
            let makers = [$(case::<$tool> as fn(&'static str) -> Option<Case>),*];
            race(&makers.iter().zip(CALLS).filter_map(|(make, text)| make(text)).collect::<Vec<_>>());
        }
    };
}
