//! Inputs. Each function makes many different ones, so that no contestant wins by a trained branch predictor.

use fastrand::Rng;

use crate::types::WIDE_KEYS;

const NAMES: &[&str] =
    &["Ada Lovelace", "Grace Hopper", "Alan Turing", "Edsger W. Dijkstra", "Barbara Liskov"];
const WORDS: &[&str] = &[
    "window",
    "seat",
    "near",
    "the",
    "front",
    "with",
    "a",
    "vegetarian",
    "meal",
    "please",
    "and",
    "extra",
    "room",
];
const NON_LATIN: &[&str] =
    &["東京行きの便を", "予約してください。", "Забронируйте ", "билет ", "الحجز ", "टिकट ", "예약 ", "🙂 "];
const CODE: &[&str] = &[
    "fn main() {\n",
    "    let path = \"C:\\\\temp\\\\out.txt\";\n",
    "\tprintln!(\"{} -> {:?}\\n\", key, value);\n",
    "    if total > limit { return Err(Error::TooLarge); }\n",
    "}\n\n",
];

pub type Members = Vec<(&'static str, String)>;

fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap()
}

fn pick(rng: &mut Rng, choices: &[&'static str]) -> &'static str {
    choices[rng.usize(..choices.len())]
}

fn prose(rng: &mut Rng, pieces: &[&'static str], joint: &str, bytes: usize) -> String {
    let mut text = String::from(pick(rng, pieces));
    while text.len() < bytes {
        text.extend([joint, pick(rng, pieces)]);
    }
    quoted(&text)
}

pub fn object(members: &Members, [open, colon, comma, close]: [&str; 4]) -> String {
    let members: Vec<String> =
        members.iter().map(|(key, value)| format!("\"{key}\"{colon}{value}")).collect();
    format!("{open}{}{close}", members.join(comma))
}

pub const COMPACT: [&str; 4] = ["{", ":", ",", "}"];
pub const SPACED: [&str; 4] = ["{", ": ", ", ", "}"];
pub const PRETTY: [&str; 4] = ["{\n  ", ": ", ",\n  ", "\n}"];

pub fn shuffled(rng: &mut Rng, mut members: Members) -> Members {
    rng.shuffle(&mut members);
    members
}

pub fn booking(rng: &mut Rng) -> Members {
    let name = pick(rng, NAMES);
    vec![
        ("passenger", quoted(name)),
        ("email", quoted(&format!("{}@example.com", name.split(' ').next_back().unwrap().to_lowercase()))),
        ("request", prose(rng, WORDS, " ", 30)),
        ("cabin", quoted(pick(rng, &["economy", "premium", "business", "first"]))),
        ("seats", rng.u8(1..=9).to_string()),
        ("budget", format!("{}.{:02}", rng.u32(100..5000), rng.u8(..100))),
        ("refundable", rng.bool().to_string()),
        ("loyalty_id", rng.u32(1000..9_999_999).to_string()),
    ]
}

pub fn search(rng: &mut Rng) -> Members {
    let mut members = vec![("query", prose(rng, WORDS, " ", 60))];
    let optional = [
        ("language", quoted("en")),
        ("site", quoted("example.org")),
        ("limit", rng.u8(1..=100).to_string()),
        ("page", rng.u8(1..20).to_string()),
        ("safe", rng.bool().to_string()),
    ];
    members.extend(optional.into_iter().filter(|_| rng.u8(..3) == 0));
    members
}

pub fn wide(rng: &mut Rng) -> Members {
    let group = |&[text, count, flag]: &[&'static str; 3]| {
        [
            (text, prose(rng, WORDS, " ", 8)),
            (count, rng.u32(..5000).to_string()),
            (flag, rng.bool().to_string()),
        ]
    };
    WIDE_KEYS.iter().flat_map(group).collect()
}

fn file(content: String) -> String {
    object(&vec![("path", quoted("src/main.rs")), ("content", content)], COMPACT)
}

pub fn source_code(rng: &mut Rng, bytes: usize) -> String {
    file(prose(rng, CODE, "", bytes))
}

pub fn non_latin(rng: &mut Rng, bytes: usize) -> String {
    file(prose(rng, NON_LATIN, "", bytes))
}

fn list(key: &str, count: usize, item: impl FnMut() -> String) -> String {
    format!("{{\"{key}\":[{}]}}", std::iter::repeat_with(item).take(count).collect::<Vec<_>>().join(","))
}

pub fn short_floats(rng: &mut Rng, count: usize) -> String {
    list("values", count, || format!("{:.3}", rng.f64() * 200.0 - 100.0))
}

pub fn long_floats(rng: &mut Rng, count: usize) -> String {
    list("values", count, || format!("{:?}", rng.f64() * 2.0 - 1.0))
}

pub fn scientific_floats(rng: &mut Rng, count: usize) -> String {
    list("values", count, || format!("{:e}", (rng.f64() * 2.0 - 1.0) * 10f64.powi(rng.i32(-60..60))))
}

pub fn timestamps(rng: &mut Rng, count: usize) -> String {
    list("values", count, || rng.u64(1_600_000_000_000..1_900_000_000_000).to_string())
}

pub fn identifiers(rng: &mut Rng, count: usize) -> String {
    list("values", count, || rng.u64(..).to_string())
}

pub fn non_latin_lines(rng: &mut Rng, count: usize) -> String {
    list("values", count, || {
        let bytes = rng.usize(..90);
        prose(rng, NON_LATIN, "", bytes)
    })
}

pub fn code_lines(rng: &mut Rng, count: usize) -> String {
    list("values", count, || quoted(pick(rng, CODE)))
}

pub fn plan(rng: &mut Rng, count: usize, tag_last: bool) -> String {
    list("steps", count, || {
        let (tag, mut members) = match rng.u8(..4) {
            0 => ("click", vec![("x", rng.u16(..1920).to_string()), ("y", rng.u16(..1080).to_string())]),
            1 => ("type", vec![("text", prose(rng, WORDS, " ", 16))]),
            2 => ("scroll", vec![("lines", rng.i8(..).to_string()), ("smooth", rng.bool().to_string())]),
            _ => ("screenshot", vec![]),
        };
        members.insert(if tag_last { members.len() } else { 0 }, ("type", quoted(tag)));
        object(&members, COMPACT)
    })
}

pub fn batch(rng: &mut Rng, count: usize) -> String {
    list("bookings", count, || object(&booking(rng), COMPACT))
}
