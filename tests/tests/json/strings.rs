//! Strings of every length and alignment, since they are scanned a word at a time.

use fastrand::Rng;
use toolschema::json::{BufferFull, Writer};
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
fn every_destination_gets_the_same_text() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..rounds(3_000) {
        let (plain, rarity) =
            (rng.choice(["a", "ab ", "é", "東京", "a🙂"]).unwrap(), rng.choice([1, 4, 40, 400]).unwrap());
        let specials = &["\"", "\\", "\n", "\t", "\r", "\0", "\x1f"][..rng.usize(1..8)];
        let count = rng.choice([4, 40, 140, 900]).unwrap();
        let mut piece = || if rng.u32(..rarity) == 0 { *rng.choice(specials).unwrap() } else { plain };
        let text: String = std::iter::repeat_with(&mut piece).take(count).collect();
        let text: String = text.chars().take(rng.usize(..=count)).collect();
        let expected = serde_json::to_string(&text).unwrap();
        assert_eq!(to_string(&text).unwrap(), expected);

        let room = if rng.bool() { expected.len() + rng.usize(..3) - 1 } else { rng.usize(..600) };
        let mut buffer = vec![0xff; room];
        let mut writer = Writer::new(&mut buffer);
        writer.string(&text);
        let needed = expected.len();
        assert_eq!(writer.finish(), if needed <= room { Ok(&*expected) } else { Err(BufferFull { needed }) });

        let mut streamed = String::new();
        let mut sink = |part: &str| streamed += part;
        Writer::streaming(&mut buffer, &mut sink).string(&text).flush();
        assert_eq!(streamed, expected);
    }
}

#[test]
fn a_special_byte_is_found_at_every_place() {
    for special in (0..b' ').chain(*b"\"\\").map(char::from) {
        let escape = to_string(&special).unwrap();
        assert_eq!(serde_json::from_str::<char>(&escape).unwrap(), special);
        for (len, at) in
            (1..if special == '"' { 200 } else { 20 }).flat_map(|len| (0..len).map(move |at| (len, at)))
        {
            let (before, after) = ("a".repeat(at), "b".repeat(len - at - 1));
            let expected = format!("\"{before}{}{after}\"", &escape[1..escape.len() - 1]);
            assert_eq!(to_string(&format!("{before}{special}{after}")).unwrap(), expected);
        }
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

#[test]
fn long_strings_are_unescaped_across_blocks() {
    let mut rng = Rng::with_seed(4);
    let escapes = r#"\n \\ \" \t \/ \b \u00e9 \uD83D\uDE00"#.split(' ').collect::<Vec<_>>();
    for _ in 0..rounds(3_000) {
        let (plain, rarity) = (
            rng.choice(["a", "u", "ab ", "aaaaaaaaaaaaé", "東"]).unwrap(),
            rng.choice([1, 2, 9, 80]).unwrap(),
        );
        let (escapes, most) =
            (&escapes[..rng.usize(1..=escapes.len())], rng.choice([70, 140, 1200]).unwrap());
        let mut content: String = (0..rng.usize(..most))
            .map(|_| if rng.u32(..rarity) == 0 { *rng.choice(escapes).unwrap() } else { plain })
            .collect();
        content += rng.choice(["\"", "\"", "\"", "\n\"", "\\x\"", "\\", ""]).unwrap();
        let json = format!("[\"{content}{}", rng.choice(["]", r#","\n"]"#, ""]).unwrap());
        let owned = from_str::<Vec<String>>(&json).map_err(|error| error.to_string());
        assert_eq!(owned.clone().ok(), serde_json::from_str(&json).ok(), "{json}");
        let scratch = &mut vec![0; json.len()];
        let borrowed = from_str_in::<Vec<&str>>(&json, scratch).map_err(|error| error.to_string());
        assert_eq!(owned, borrowed.map(|items| items.into_iter().map(String::from).collect()), "{json}");
    }
}
