//! The reader, the writer and `Value`, against serde_json and the standard library.
#![no_main]

use toolschema::{ErrorKind, RawJson, from_str, to_slice, to_string};
use toolschema_ext::Value;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let theirs = serde_json::from_str::<serde_json::Value>(text);
    match (RawJson::parse(text), &theirs) {
        (Ok(_), Ok(_)) | (Err(_), Err(_)) => {}
        // serde_json stops one level sooner, and at numbers that overflow a float.
        (Ok(_), Err(error)) => {
            assert!(["recursion", "out of range"].iter().any(|cause| error.to_string().contains(cause)))
        }
        (Err(error), Ok(_)) => panic!("{error}"),
    }
    if let (Ok(ours), Ok(theirs)) = (text.parse::<Value>(), &theirs) {
        assert_eq!(serde_json::from_str::<serde_json::Value>(&ours.to_string()).unwrap(), *theirs);
        assert_eq!(format!("{ours:#}").parse::<Value>().unwrap(), ours);
    }

    assert_eq!(from_str::<String>(text).ok(), serde_json::from_str::<String>(text).ok());
    assert_eq!(to_string(text).unwrap().replace("\\u0008", "\\b").replace("\\u000c", "\\f"), {
        serde_json::to_string(text).unwrap().replace("\\u0008", "\\b").replace("\\u000c", "\\f")
    });
    let lines = Vec::from_iter(text.split_inclusive(','));
    let written = to_string(&lines).unwrap();
    assert_eq!(from_str::<Vec<String>>(&written).unwrap(), lines);
    assert_eq!(to_slice(&lines, &mut vec![0; written.len()]).unwrap(), written);
    match from_str::<f64>(text) {
        Ok(float) => {
            assert_eq!(float.to_bits(), text.trim().parse::<f64>().unwrap().to_bits());
            assert_eq!(to_string(&float).unwrap().parse::<f64>().unwrap().to_bits(), float.to_bits());
        }
        Err(error) => {
            assert!(error.kind() == ErrorKind::OutOfRange || !theirs.is_ok_and(|value| value.is_number()))
        }
    }
    if let Ok(float) = from_str::<f32>(text) {
        assert_eq!(float.to_bits(), text.trim().parse::<f32>().unwrap().to_bits());
    }
    if let Ok(integer) = serde_json::from_str::<i64>(text) {
        assert_eq!(from_str::<i64>(text).unwrap(), integer);
    }
});
