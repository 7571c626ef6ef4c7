//! Strings of every length and alignment, since they are scanned a word at a time.

use fastrand::Rng;
use toolschema::{from_str, from_str_in, to_string};
use toolschema_tests::rounds;

fn pieces(rng: &mut Rng, rare: &[&str]) -> String {
    let rarity = rng.u8(2..40);
    (0..rng.usize(..70))
        .map(|_| if rng.u8(..rarity) == 0 { *rng.choice(rare).unwrap() } else { "a" })
        .collect()
}

#[test]
fn writing_matches_serde_json() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..rounds(10_000) {
        let text = pieces(
            &mut rng,
            &[
                "\"", "\\", "/", "\n", "\r", "\t", "\0", "\x08", "\x0c", "\x1f", " ", "!", "#", "\x7f", "é",
                "\u{2028}", "😀",
            ],
        );
        let ours = to_string(&text).unwrap().replace("\\u0008", "\\b").replace("\\u000c", "\\f");
        assert_eq!(ours, serde_json::to_string(&text).unwrap());
    }
}

#[test]
fn reading_matches_serde_json() {
    let mut rng = Rng::with_seed(2);
    let rare = r#"\" \\ \/ \n \b \u0000 \u00e9 \uD83D\uDE00 \uffff é 😀 ! # ] \n \\ \u0041 \ud83d \udc00 \u12 \x \ ""#;
    let rare: Vec<_> = rare.split(' ').chain(["\n", "\x1f", "\x7f"]).collect();
    for _ in 0..rounds(10_000) {
        let json = format!("\"{}\"", pieces(&mut rng, &rare));
        let expected = serde_json::from_str::<String>(&json).ok();
        assert_eq!(from_str::<String>(&json).ok(), expected, "{json}");
        assert_eq!(from_str_in::<&str>(&json, &mut vec![0; json.len()]).ok(), expected.as_deref(), "{json}");
    }
}
