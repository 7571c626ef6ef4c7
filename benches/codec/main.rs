//! Checked decoding and encoding, beside peers that check nothing.

mod inputs;
mod types;

use std::fmt::Debug;
use std::hint::black_box;

use fastrand::Rng;
use inputs::*;
use jsonschema::json::JsonText;
use serde::Serialize;
use serde::de::DeserializeOwned;
use toolschema::{Call, DecodeOwned, Encode, Errors, Options, Schema, Toolbox, toolbox};
use toolschema_benches::{Race, cycle, geometric_mean};
use types::*;

/// How many different inputs a call-sized workload cycles through.
const VARIETY: usize = 64;

fn many(count: usize, mut make: impl FnMut(&mut Rng) -> String) -> Vec<String> {
    let mut rng = Rng::with_seed(7);
    (0..count).map(|_| make(&mut rng)).collect()
}

fn decode<T: DecodeOwned + DeserializeOwned + PartialEq + Debug>(
    workload: &str,
    texts: &[String],
) -> Option<f64> {
    for text in texts {
        assert_eq!(toolschema::from_str::<T>(text).unwrap(), serde_json::from_str(text).unwrap());
    }
    Race::default()
        .with("toolschema", cycle(texts, |text| toolschema::from_str::<T>(text).unwrap()))
        .with("serde_json", cycle(texts, |text| serde_json::from_str::<T>(text).unwrap()))
        .with("sonic-rs", cycle(texts, |text| sonic_rs::from_str::<T>(text).unwrap()))
        .run(&format!("decode {workload}"))
}

fn encode<T: DecodeOwned + Encode + Serialize + PartialEq + Debug>(
    workload: &str,
    texts: &[String],
) -> Option<f64> {
    let values: Vec<T> = texts.iter().map(|text| toolschema::from_str(text).unwrap()).collect();
    for value in &values {
        assert_eq!(toolschema::from_str::<T>(&toolschema::to_string(value).unwrap()).unwrap(), *value);
    }
    Race::default()
        .with("toolschema", cycle(&values, |value| toolschema::to_string(value).unwrap()))
        .with("serde_json", cycle(&values, |value| serde_json::to_string(value).unwrap()))
        .with("sonic-rs", cycle(&values, |value| sonic_rs::to_string(value).unwrap()))
        .run(&format!("encode {workload}"))
}

/// With borrowed strings nobody allocates, and serde-json-core can take part.
fn decode_borrowed(workload: &str, texts: &[String]) -> Option<f64> {
    type Borrowed<'a> = Booking<&'a str>;
    Race::default()
        .with("toolschema", cycle(texts, |text| toolschema::from_str_in::<Borrowed>(text, &mut []).unwrap()))
        .with("serde_json", cycle(texts, |text| serde_json::from_str::<Borrowed>(text).unwrap()))
        .with("sonic-rs", cycle(texts, |text| sonic_rs::from_str::<Borrowed>(text).unwrap()))
        .with("serde-json-core", cycle(texts, |text| serde_json_core::from_str::<Borrowed>(text).unwrap().0))
        .run(&format!("decode {workload}"))
}

fn encode_into_buffer(texts: &[String]) -> Option<f64> {
    let values: Vec<Booking<String>> = texts.iter().map(|text| toolschema::from_str(text).unwrap()).collect();
    let (mut ours, mut core) = ([0; 512], [0; 512]);
    let (mut serde, mut sonic) = (Vec::with_capacity(4096), Vec::with_capacity(4096));
    Race::default()
        .with(
            "toolschema",
            cycle(&values, |value| black_box(toolschema::to_slice(value, &mut ours).unwrap()).len()),
        )
        .with(
            "serde_json",
            cycle(&values, |value| (serde.clear(), serde_json::to_writer(&mut serde, value).unwrap())),
        )
        .with(
            "sonic-rs",
            cycle(&values, |value| (sonic.clear(), sonic_rs::to_writer(&mut sonic, value).unwrap())),
        )
        .with(
            "serde-json-core",
            cycle(&values, |value| serde_json_core::to_slice(value, black_box(&mut core)).unwrap()),
        )
        .run("encode call, into a buffer")
}

/// The same checks by the usual means, and what happens around decoding: errors, coercion and dispatch.
fn checked(texts: &[String]) {
    type Borrowed<'a> = Booking<&'a str>;
    let schema: serde_json::Value = Borrowed::SCHEMA.parse().unwrap();
    let on_value = jsonschema::options().should_validate_formats(true).build(&schema).unwrap();
    let on_text = jsonschema::options_for::<JsonText>().should_validate_formats(true).build(&schema).unwrap();
    let by_text = |text: &str| on_text.is_valid(JsonText::parse(text.as_bytes()).unwrap().root());
    let by_value = |text: &String| {
        let value: serde_json::Value = text.parse().unwrap();
        assert!(on_value.is_valid(&value));
        serde_json::from_value::<Booking<String>>(value).unwrap()
    };
    Race::default()
        .with("toolschema", cycle(texts, |text| toolschema::from_str_in::<Borrowed>(text, &mut []).unwrap()))
        .with(
            "jsonschema+serde_json",
            cycle(texts, |text| {
                by_text(text).then(|| serde_json::from_str::<Borrowed>(text).unwrap()).unwrap()
            }),
        )
        .with(
            "jsonschema+sonic-rs",
            cycle(texts, |text| {
                by_text(text).then(|| sonic_rs::from_str::<Borrowed>(text).unwrap()).unwrap()
            }),
        )
        .with("jsonschema on Value", cycle(texts, by_value))
        .run("decode call, beside peers that check");

    let bad: Vec<String> =
        texts.iter().map(|text| text.replace("\"seats\":", "\"seats\":1").replace('@', " at ")).collect();
    let all_errors = |text: &String| {
        let mut errors: Errors = Errors::new();
        Options::STRICT.decode::<Borrowed>(text, &mut [], &mut errors).unwrap_err();
        errors.to_string()
    };
    let their_errors = |text: &String| {
        let document = JsonText::parse(text.as_bytes()).unwrap();
        on_text
            .iter_errors(document.root())
            .map(|error| format!("{}: {error}\n", error.instance_path()))
            .collect::<String>()
    };
    Race::default()
        .with("toolschema", cycle(&bad, all_errors))
        .with("jsonschema", cycle(&bad, their_errors))
        .run("errors, two in a call");

    // serde has no coercion, so the peer's type is one that expects the quotes.
    #[derive(serde::Deserialize)]
    #[allow(dead_code)]
    struct Quoted<'a> {
        query: &'a str,
        limit: &'a str,
        safe: &'a str,
    }
    let quoted = many(VARIETY, |rng| {
        format!(r#"{{"query":"seat","limit":"{}","safe":"{}"}}"#, rng.u8(1..100), rng.bool())
    });
    let by_hand = |text: &String| {
        let Quoted { query, limit, safe } = serde_json::from_str(text).unwrap();
        (query.to_owned(), limit.parse::<u8>().unwrap(), safe.parse::<bool>().unwrap())
    };
    Race::default()
        .with(
            "toolschema",
            cycle(&quoted, |text| Options::LENIENT.decode_silently::<Search>(text, &mut []).unwrap()),
        )
        .with("serde_json, by hand", cycle(&quoted, by_hand))
        .run("coercion, two in a call");

    fn book(booking: Booking<&str>) -> Booking<&str> {
        booking
    }
    toolbox! { struct Travel { book } }
    let by_serde = |text: &String| match black_box("book") {
        "book" => serde_json::to_string(&book(serde_json::from_str(text).unwrap())).unwrap(),
        _ => unreachable!(),
    };
    let by_sonic = |text: &String| match black_box("book") {
        "book" => sonic_rs::to_string(&book(sonic_rs::from_str(text).unwrap())).unwrap(),
        _ => unreachable!(),
    };
    Race::default()
        .with(
            "toolschema",
            cycle(texts, |text| Travel::call((), Call::new(black_box("book"), text)).into_string()),
        )
        .with("serde_json", cycle(texts, by_serde))
        .with("sonic-rs", cycle(texts, by_sonic))
        .run("dispatch a call and encode its result");
}

fn summarise(what: &str, ratios: &[Option<f64>]) {
    if let Some(ratios) = ratios.iter().copied().collect::<Option<Vec<f64>>>() {
        println!(
            "{what}, geometric mean over {} call-sized workloads: {:.2}x\n",
            ratios.len(),
            geometric_mean(&ratios)
        );
    }
}

fn main() {
    let calls = many(VARIETY, |rng| object(&booking(rng), COMPACT));
    let calls_shuffled = many(VARIETY, |rng| {
        let members = booking(rng);
        object(&shuffled(rng, members), COMPACT)
    });
    let searches = many(VARIETY, |rng| object(&search(rng), COMPACT));
    let wides = many(VARIETY, |rng| object(&wide(rng), COMPACT));
    let wides_shuffled = many(VARIETY, |rng| {
        let members = wide(rng);
        object(&shuffled(rng, members), COMPACT)
    });
    let code = many(VARIETY, |rng| source_code(rng, 1000));
    let foreign = many(VARIETY, |rng| non_latin(rng, 300));
    let readings = many(VARIETY, |rng| short_floats(rng, 32));
    let embeddings = many(VARIETY, |rng| long_floats(rng, 32));
    let plans = many(VARIETY, |rng| plan(rng, 5, false));

    println!("The call has 8 fields and {} bytes on average.", calls.concat().len() / VARIETY);
    summarise(
        "decode",
        &[
            decode_borrowed("call", &calls),
            decode_borrowed("call, spaced", &many(VARIETY, |rng| object(&booking(rng), SPACED))),
            decode_borrowed("call, pretty", &many(VARIETY, |rng| object(&booking(rng), PRETTY))),
            decode_borrowed("call, shuffled", &calls_shuffled),
            decode::<Booking<String>>("call, owned strings", &calls),
            decode::<Search>("optional fields missing", &searches),
            decode::<Wide>("60 fields", &wides),
            decode::<Wide>("60 fields, shuffled", &wides_shuffled),
            decode::<WriteFile>("source code, 1 kB", &code),
            decode::<WriteFile>("non-Latin text, 300 B", &foreign),
            decode::<Series>("32 short floats", &readings),
            decode::<Series>("32 full floats", &embeddings),
            decode::<Plan>("tagged enums", &plans),
            decode::<Plan>("tagged enums, tag last", &many(VARIETY, |rng| plan(rng, 5, true))),
        ],
    );
    summarise(
        "encode",
        &[
            encode::<Booking<String>>("call", &calls),
            encode_into_buffer(&calls),
            encode::<Search>("optional fields missing", &searches),
            encode::<Wide>("60 fields", &wides),
            encode::<WriteFile>("source code, 1 kB", &code),
            encode::<WriteFile>("non-Latin text, 300 B", &foreign),
            encode::<Series>("32 short floats", &readings),
            encode::<Series>("32 full floats", &embeddings),
            encode::<Plan>("tagged enums", &plans),
        ],
    );
    checked(&calls);

    fn both<T: DecodeOwned + Encode + DeserializeOwned + Serialize + PartialEq + Debug>(
        workload: &str,
        make: impl FnMut(&mut Rng) -> String,
    ) {
        if ["decode", "encode"]
            .iter()
            .any(|action| toolschema_benches::selected(&format!("{action} {workload}")))
        {
            let texts = many(1, make);
            decode::<T>(workload, &texts);
            encode::<T>(workload, &texts);
        }
    }
    for (size, count) in [("100 kB", 500), ("1 MB", 5_000), ("10 MB", 50_000)] {
        both::<Batch>(&format!("records, {size}"), |rng| batch(rng, count));
    }
    both::<WriteFile>("source code, 1 MB", |rng| source_code(rng, 1 << 20));
    both::<WriteFile>("non-Latin text, 1 MB", |rng| non_latin(rng, 1 << 20));
    both::<Series>("full floats, 1 MB", |rng| long_floats(rng, 50_000));
    both::<Series>("5,000 floats with exponents", |rng| scientific_floats(rng, 5_000));
    both::<Series<u64>>("5,000 timestamps", |rng| timestamps(rng, 5_000));
    both::<Series<u64>>("5,000 64-bit identifiers", |rng| identifiers(rng, 5_000));
    both::<Series<String>>("5,000 lines of non-Latin text", |rng| non_latin_lines(rng, 5_000));
    both::<Series<String>>("5,000 lines of code", |rng| code_lines(rng, 5_000));
}
