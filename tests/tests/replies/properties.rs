//! Seeded properties over random JSON and random debris.

use fastrand::Rng;
use toolschema_ext::{ExtractErrorKind, Map, Number, Repair, Validator, Value};

use crate::both;

const DEBRIS: &[&str] = &[
    "{", "}", "[", "]", "[ ]", ",", ":", "\"", "'", "“", "”", "\\", "\\u", "\n", "\r", " ", "```", "json",
    "~~~", "<think>", "</think>", "<", "//", "/*", "*/", "# ", "...", "True", "null", "1", "-", "e", "a",
    "é", "\u{feff}", "\"a\":", "[1]",
];

fn debris(rng: &mut Rng, most: usize) -> String {
    (0..rng.usize(..most)).map(|_| DEBRIS[rng.usize(..DEBRIS.len())]).collect()
}

fn value(rng: &mut Rng, depth: usize) -> Value {
    match rng.usize(..if depth == 0 { 4 } else { 8 }) {
        0 => rng.choice([None, Some(true), Some(false)]).unwrap().into(),
        1 => {
            Number::new(rng.choice(["0", "-1.50", "1E+400", "18446744073709551617"]).unwrap()).unwrap().into()
        }
        2 | 3 => debris(rng, 8).into(),
        4 | 5 => (0..rng.usize(..4)).map(|_| value(rng, depth - 1)).collect(),
        _ => (0..rng.usize(..4)).map(|_| (debris(rng, 4), value(rng, depth - 1))).collect::<Map>().into(),
    }
}

#[test]
fn valid_json_is_never_altered() {
    let (any, mut rng) = (Validator::new("{}").unwrap(), Rng::with_seed(1));
    for _ in 0..3000 {
        let value = value(&mut rng, 3);
        for text in [format!("{value}"), format!("{value:#}")] {
            let found = any.extract(&text).unwrap_or_else(|error| panic!("{text}: {error}"));
            assert_eq!((found.value.to_string(), found.repairs), (value.to_string(), vec![]));

            let fenced = any.extract(&format!("Here's one:\n```json\n{text}\n```\nDone.")).unwrap();
            assert_eq!(fenced.value.to_string(), value.to_string());

            // The trailing comma sends the same text through the repairing reader.
            let mended = any.extract(&format!("[{text},]")).unwrap();
            assert_eq!(mended.value[0].to_string(), value.to_string());
            assert_eq!(mended.repairs, [Repair::TrailingComma]);
        }
    }
}

#[test]
fn no_proper_prefix_is_accepted() {
    let (any, mut rng) = (Validator::new("{}").unwrap(), Rng::with_seed(2));
    let containers = std::iter::repeat_with(|| value(&mut rng, 3));
    for value in
        containers.filter(|value| value.as_array().is_some() || value.as_object().is_some()).take(400)
    {
        for text in [format!("{value}"), format!("{value:#}")] {
            for (end, _) in text.char_indices().skip(1) {
                for lead in ["", "Such as [0]:\n```json\n"] {
                    let reply = [lead, &text[..end]].concat();
                    let kind = any.extract(&reply).map_err(|error| error.kind());
                    assert_eq!(kind, Err(ExtractErrorKind::Truncated), "{reply}");
                }
            }
        }
    }
}

#[test]
fn typed_and_untyped_agree_on_debris() {
    let mut rng = Rng::with_seed(3);
    let mut accepted = 0;
    for _ in 0..20_000 {
        let reply = debris(&mut rng, 12);
        accepted += usize::from(both::<Vec<i64>>(&reply).is_ok())
            + usize::from(both::<Option<String>>(&reply).is_ok());
    }
    assert!(accepted > 1000, "{accepted}");
}
