//! Members in any order and spacing, since each has a route of its own through the decoder.

use fastrand::Rng;
use toolschema::{ErrorKind, from_str, impl_tool};
use toolschema_tests::rounds;

impl_tool! {
    #[derive(Debug, PartialEq)]
    #[schema(tag = "type")]
    enum Step {
        Move {
            x: i32,
            text: String,
            typed: Vec<u8>,
            tint: Option<f64>,
            #[schema(default = true)]
            a_key_that_is_longer_than_its_padded_copy: bool,
        },
        Wait,
    }
}

const MEMBERS: [(&str, &str); 6] = [
    ("type", r#""Move""#),
    ("x", "-4"),
    ("text", r#""\"type\":\"Wait\",""#),
    ("typed", "[1, 2]"),
    ("tint", "0.5"),
    ("a_key_that_is_longer_than_its_padded_copy", "false"),
];

fn spell(rng: &mut Rng, members: &mut [(&str, &str)]) -> String {
    rng.shuffle(members);
    let gaps = &["", "", "", " ", "\r\n\t"][..rng.usize(3..=5)];
    let mut member = |&(key, value): &(&str, &str)| {
        let key = if rng.u8(..12) == 0 { key.replacen('t', "\\u0074", 1) } else { key.into() };
        let [a, b, c, d] = [(); 4].map(|()| *rng.choice(gaps).unwrap());
        format!("{a}\"{key}\"{b}:{c}{value}{d}")
    };
    format!("{{{}}}", members.iter().map(&mut member).collect::<Vec<_>>().join(","))
}

#[test]
fn order_changes_nothing() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..rounds(3_000) {
        let given = rng.usize(4..=6);
        let expected = Step::Move {
            x: -4,
            text: r#""type":"Wait","#.into(),
            typed: vec![1, 2],
            tint: (given > 4).then_some(0.5),
            a_key_that_is_longer_than_its_padded_copy: given < 6,
        };
        let text = spell(&mut rng, &mut MEMBERS[..given].to_vec());
        assert_eq!(from_str(&text).ok(), Some(expected), "{text}");
    }
}

#[test]
fn a_repeated_missing_or_unknown_key_is_found_anywhere() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..rounds(3_000) {
        let mut members = MEMBERS.to_vec();
        let (kind, key) = match rng.u8(..3) {
            0 => (ErrorKind::MissingKey, members.remove(rng.usize(..4)).0),
            fault => {
                members.push(if fault == 1 { *rng.choice(&MEMBERS).unwrap() } else { ("typo", "1") });
                (if fault == 1 { ErrorKind::RepeatedKey } else { ErrorKind::UnknownKey }, members[6].0)
            }
        };
        let text = spell(&mut rng, &mut members);
        let error = from_str::<Step>(&text).unwrap_err();
        assert!(error.kind() == kind && error.path().contains(key), "{text}: {error}");
    }
}
