use serde_json::{Value, json};
use toolschema::format::Format;

const SAMPLES: &[(&str, &[&str])] = &[
    ("email", &["a.b+c@d-e.org", "\"a.b\"@c.d", "a@[10.0.0.1]", "a@[IPv6:1::2]"]),
    ("date", &["2000-02-29", "1900-02-28", "2023-11-30"]),
    ("time", &["23:59:60Z", "01:29:60.5+01:30", "15:59:60-08:00", "23:59:60+00:00"]),
    ("date-time", &["1998-12-31t23:59:60z", "2024-02-29T00:00:00.001-23:59"]),
    ("duration", &["P1Y2M3DT4H5M6S", "P2W", "PT1M", "P1M2D"]),
    ("uuid", &["2EB8AA08-aa98-11EA-B4AA-73B441D16380"]),
    ("uri", &["a+b://u:p@[::1]:80/%2f?q#f", "urn:a:b", "x://[v1.a]/", "file:///a", "a://b:/c@d"]),
    ("hostname", &["a.b-c.d", "1"]),
    ("ipv4", &["255.249.199.0", "1.20.100.9"]),
    ("ipv6", &["::", "1:2:3:4:5:6:7:8", "1:2:3:4:5:6:1.2.3.4", "1:2:3:4:5:6:7::", "::ffff:1.2.3.4"]),
];

const _: () = assert!(Format::EMAIL.accepts_const("a@b.c") && !Format::IPV4.accepts_const("1.2.3.04"));

fn mutate(random: &mut fastrand::Rng, sample: &str) -> String {
    let alphabet: Vec<char> = "0123456789afgvzTZPYMDHSW:.-+@[]/?#%_ é".chars().collect();
    let mut text: Vec<char> = sample.chars().collect();
    for _ in 0..random.usize(1..3) {
        let (at, new) = (random.usize(..=text.len()), alphabet[random.usize(..alphabet.len())]);
        match random.u8(..3) {
            0 if at < text.len() => drop(text.remove(at)),
            1 if at < text.len() => text[at] = new,
            _ => text.insert(at, new),
        }
    }
    text.into_iter().collect()
}

#[test]
fn near_misses_get_the_verdict_of_jsonschema() {
    let mut random = fastrand::Rng::with_seed(1);
    for (name, samples) in SAMPLES {
        let format = Format::named(name).unwrap();
        let peer =
            jsonschema::options().should_validate_formats(true).build(&json!({"format": name})).unwrap();
        assert_eq!(format.name(), *name);
        for sample in samples.iter().chain([&format.example()]) {
            assert!(format.accepts(sample), "{name}: {sample}");
            // RFC 1123 allows a label such as `r3--a`, which the peer refuses.
            for text in (0..5000).map(|_| mutate(&mut random, sample)).filter(|text| !text.contains("--")) {
                assert_eq!(format.accepts(&text), peer.is_valid(&json!(text)), "{name}: {text}");
                assert_eq!(format.accepts(&text), format.accepts_const(&text), "{name}: {text}");
            }
        }
    }
}

#[test]
fn lengths_and_names() {
    let label = "a".repeat(63);
    assert!(Format::EMAIL.accepts(&format!("{label}a@b")));
    assert!(!Format::EMAIL.accepts(&format!("{label}aa@b")));
    assert!(!Format::EMAIL.accepts("Ann <ann@example.com>"));
    assert!(Format::HOSTNAME.accepts(&format!("{label}.{label}.{label}.{}", &label[2..])));
    assert!(!Format::HOSTNAME.accepts(&format!("{label}.{label}.{label}.{}", &label[1..])));
    assert!(Format::HOSTNAME.accepts("r3---sn.example.com"));
    assert_eq!(Format::named("dat"), None);
    assert_eq!(Format::named("uri-reference"), None);
}

#[test]
#[ignore = "needs TOOLSCHEMA_TEST_DATA"]
fn json_schema_test_suite() {
    for (name, _) in SAMPLES {
        let path = format!("json-schema-test-suite/tests/draft2020-12/optional/format/{name}.json");
        let groups: Vec<Value> =
            serde_json::from_slice(&std::fs::read(toolschema_tests::data(&path)).unwrap()).unwrap();
        let mut checked = 0;
        for case in groups.iter().flat_map(|group| group["tests"].as_array().unwrap()) {
            let Some(text) = case["data"].as_str() else { continue };
            if case["valid"] == true || !text.to_lowercase().starts_with("xn--") {
                assert_eq!(Format::named(name).unwrap().accepts(text), case["valid"], "{name}: {text:?}");
                checked += 1;
            }
        }
        assert!(checked > 10, "{name}");
    }
}
