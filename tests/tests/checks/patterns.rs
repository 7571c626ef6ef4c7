use fastrand::Rng;
use toolschema::pattern;
use toolschema::pattern::{MAX_WORDS, Pattern, compile, is_deterministic, matches};

const SLUG: &str = "^[a-z0-9_-]{1,64}$";
static IN_A_STATIC: Option<&Pattern> = Some(pattern!(SLUG, "slug"));
const _: () = assert!(pattern!("a|b+c").is_match_const("xbbc") && !pattern!("^a$").is_match_const("a\n"));

fn is_match(source: &str, text: &str) -> bool {
    matches(compile(source, &mut [0; MAX_WORDS]).unwrap(), text)
}

#[test]
fn the_macro_compiles_patterns_of_every_size() {
    let slug = IN_A_STATIC.unwrap();
    assert_eq!(slug.source(), SLUG);
    let sized = [
        (slug, 64),
        (pattern!("^(a){1,9}$"), 9),
        (pattern!("^(a){1,100}$"), 100),
        (pattern!("^(a){1,500}$"), 500),
        (pattern!("^(a){1,2000}$"), 2000),
        (pattern!("^.{1,100000}$"), 100_000),
    ];
    for (pattern, most) in sized {
        assert!(pattern.is_match(&"a".repeat(most)), "{pattern:?}");
        assert!(!pattern.is_match(&"a".repeat(most + 1)) && !pattern.is_match(""), "{pattern:?}");
        assert_eq!(pattern.is_basic(), most <= 100);
    }
    assert!(!pattern!(r"\bx").is_basic() && pattern!(r"[\b]x+").is_basic());
}

#[test]
fn escapes_mean_what_ecma_262_says() {
    assert!(is_match(r"^\cJ\0\x41\u0042\u{1F432}\uD83D\uDC32[\b]\/\v$", "\n\0AB🐲🐲\u{8}/\u{b}"));
    assert!(is_match(r"^\s+$", "\u{feff}\u{a0}\u{2029}") && !is_match(r"\s", "\u{85}"));
    assert!(!is_match(r"\d|\w", "٣é") && !is_match(".", "\r\n\u{2028}"));
    assert!(is_match("^[^]$", "\n") && !is_match("[]", "a"));
    assert!(is_match("^[[a-]+$", "[-a") && is_match("", ""));
}

#[test]
fn refusals_name_the_cause() {
    let deep = "(".repeat(100_000);
    let cases = [
        ("(?=a)", "lookahead"),
        ("(?<!a)", "lookbehind"),
        (r"(a)\1", "backreference"),
        (r"\p{L}", "Unicode property"),
        (r"\_", "escape"),
        ("a\\", "escape"),
        (r"\u{110000}", "character code"),
        ("(?i)a", "kind of group"),
        ("a{2,1}", "count"),
        ("a{,1}", "count"),
        ("^*", "nothing to repeat"),
        ("a**", "nothing to repeat"),
        ("(a", "never closed"),
        ("[a-", "never closed"),
        ("a)", "closes nothing"),
        ("[z-a]", "range"),
        (r"[\w-.]", "range"),
        ("((a{99}){99}){99}", "too large"),
        ("(a){4294967296}", "too large"),
        (&deep, "nests"),
    ];
    for (source, cause) in cases {
        let fault = compile(source, &mut [0; MAX_WORDS]).unwrap_err();
        assert!(fault.contains(cause), "{source}: {fault}");
    }
    for size in 0..12 {
        assert!(compile("([a-é]|b)*", &mut vec![0; size]).unwrap_err().contains("too large"));
    }
}

#[test]
#[should_panic = "the pattern of `password` has a lookahead"]
fn a_refusal_names_the_field() {
    pattern::Draft::new("(?=a)", "password");
}

#[test]
fn patterns_that_make_backtrackers_explode_are_linear() {
    let text = "a".repeat(100_000) + "!";
    for source in ["^(a+)+$", "^(a|a?)*$", "(a*)*b", "^(){4000000000}b"] {
        assert!(!is_match(source, &text), "{source}");
    }
}

/// A random pattern, in ECMA-262 syntax and in that of the `regex` crate.
fn random_pattern(random: &mut Rng, depth: u32) -> (String, String) {
    const ATOMS: &[(&str, &str)] = &[
        ("a", "a"),
        ("b", "b"),
        ("é", "é"),
        ("🐲", "🐲"),
        (".", r"[^\n\r\u2028\u2029]"),
        ("[a-c]", "[a-c]"),
        ("[^aé]", "[^aé]"),
        ("[b-ü]", "[b-ü]"),
        (r"[^\S\n]", r"[\s--\n]"),
        (r"\d", "[0-9]"),
        (r"\W", "[^0-9A-Za-z_]"),
        (r"\S", r"\S"),
    ];
    const ASSERTIONS: &[(&str, &str)] =
        &[("^", "^"), ("$", "$"), (r"\b", r"(?-u:\b)"), ("|", "|"), ("|", "|")];
    const REPEATS: &[&str] =
        &["", "", "", "*", "+", "?", "*?", "{2}", "{0}", "{0,2}", "{1,3}?", "{2,}", "{0,20}"];
    let (mut ours, mut theirs) = (String::new(), String::new());
    for _ in 0..random.usize(..5) {
        let mut repeat = random.choice(REPEATS).copied().unwrap();
        let (our_atom, their_atom) = match random.u8(..8) {
            0 | 1 if depth > 0 => {
                let (inner, their_inner) = random_pattern(random, depth - 1);
                let kind = random.choice(["", "?:", "?<name>"]).unwrap();
                (format!("({kind}{inner})"), format!("(?:{their_inner})"))
            }
            2 => {
                repeat = "";
                random.choice(ASSERTIONS).map(|&(a, b)| (a.to_owned(), b.to_owned())).unwrap()
            }
            _ => random.choice(ATOMS).map(|&(a, b)| (a.to_owned(), b.to_owned())).unwrap(),
        };
        ours += &(our_atom + repeat);
        theirs += &(their_atom + repeat);
    }
    (ours, theirs)
}

#[test]
fn random_patterns_agree_with_regex() {
    let mut random = Rng::with_seed(2);
    let (mut verdicts, mut deterministic) = ([0; 2], 0);
    for _ in 0..1500 {
        let depth = random.u32(..3);
        let (ours, theirs) = random_pattern(&mut random, depth);
        let (start, end) = random.choice([("", ""), ("^", ""), ("^", "$"), ("^", "$")]).unwrap();
        let source = format!("{start}{ours}{end}");
        let mut buffer = [0; MAX_WORDS];
        let program = match compile(&source, &mut buffer) {
            Err(fault) if fault.contains("too large") => continue,
            result => result.unwrap(),
        };
        // No place is both on and off a boundary, so this means the same, but is never made a table.
        let mut other_buffer = [0; MAX_WORDS];
        let steps = compile(&format!(r"{source}|\b\B"), &mut other_buffer).unwrap_or(program);
        deterministic += usize::from(is_deterministic(program));
        let peer = regex::Regex::new(&format!("{start}{theirs}{end}")).unwrap();
        for _ in 0..60 {
            let letters = ['a', 'a', 'b', 'c', '1', ' ', '\n', 'é', '🐲', '\u{2028}'];
            let text: String = (0..random.usize(..6)).map(|_| random.choice(letters).unwrap()).collect();
            assert_eq!(matches(program, &text), peer.is_match(&text), "{source} on {text:?}");
            assert_eq!(matches(steps, &text), peer.is_match(&text), "steps of {source} on {text:?}");
            verdicts[usize::from(peer.is_match(&text))] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 20_000), "{verdicts:?}");
    assert!(deterministic > 1000, "{deterministic}");
}

#[test]
fn everyday_patterns_are_deterministic() {
    let octet = r"(25[0-5]|2[0-4]\d|1?\d?\d)";
    let cases = [
        ("^[a-z]+(-[a-z]+)*$", "a-slug", "a--slug"),
        ("^[a-z0-9]([a-z0-9-]{0,61}[a-z0-9])?$", "a-label", "a-label-"),
        (&format!(r"^({octet}\.){{3}}{octet}$"), "10.0.255.1", "10.0.256.1"),
        (r"^[^@\s]+@[^@\s]+\.[^@\s]+$", "zoë@a.b.c", "zoë\u{3000}@a.b.c"),
        (r"\.(png|jpe?g|gif|webp)$", "é.png.jpeg", "é.png.jpe"),
        ("^https?://.+", "http://é", "http://\u{2028}"),
    ];
    for (source, good, bad) in cases {
        assert!(is_deterministic(compile(source, &mut [0; MAX_WORDS]).unwrap()), "{source}");
        assert!(is_match(source, good) && !is_match(source, bad), "{source}");
    }
}

#[test]
fn a_table_sorts_every_character_as_steps_do() {
    for set in [r"\s", r"\S", ".", r"[^\sà-ÿ\u2005-\u2030]", r"[\S\u2003é]", r"[\u{10FFFF}\x7f-\x80\s]"] {
        let (mut buffer, mut other_buffer) = ([0; MAX_WORDS], [0; MAX_WORDS]);
        let table = compile(&format!("^({set}|ÿ)$"), &mut buffer).unwrap();
        let steps = compile(&format!(r"^({set}|ÿ|\b\B)$"), &mut other_buffer).unwrap();
        assert!(is_deterministic(table) && !is_deterministic(steps));
        for character in ('\0'..'\u{3100}').chain('\u{fefe}'..'\u{ff01}').chain('\u{10fffe}'..=char::MAX) {
            let text = character.to_string();
            assert_eq!(matches(table, &text), matches(steps, &text), "{set} on {text:?}");
        }
    }
}

#[test]
fn a_long_run_stops_at_any_character_outside_its_set() {
    for set in ["a", r"\w", "[^/]", "[^]", "[a-z0-9._%+-]", r"[\0a\x7f]", "[a-zé]"] {
        let mut buffer = [0; MAX_WORDS];
        let run = compile(&format!("^{set}{{1,40}}$"), &mut buffer).unwrap();
        for character in '\0'..='é' {
            let expected = is_match(&format!("^({set})$"), &character.to_string());
            for (before, after) in [(0, 39), (15, 24), (16, 23), (31, 0), (39, 0), (8, 32)] {
                let text = format!("{}{character}{}", "a".repeat(before), "a".repeat(after));
                assert_eq!(matches(run, &text), expected && before + after < 40, "{set} on {text:?}");
            }
        }
    }
}

#[test]
fn patterns_past_the_limits_of_runs_and_tables_still_match() {
    let exponential = pattern!("a[ab]{20}$");
    assert!(exponential.is_match(&"ab".repeat(20)[..39]) && !exponential.is_match(&"ab".repeat(20)));
    for length in [125, 126, 127, 254, 255, 453, 454, 455, 2000] {
        let text = "ab".repeat(length)[..length].to_owned();
        for source in [format!("^{text}$"), format!("^({text})$")] {
            assert!(is_match(&source, &text) && !is_match(&source, &text[..length - 1]), "{length}");
        }
    }
}

#[test]
fn non_boundaries_fall_between_characters_of_one_kind() {
    assert!(is_match(r"a\Bb", "ab") && is_match(r"^\B$", "") && is_match(r"é\B ", "é "));
    assert!(!is_match(r"\B", "aéa"));
}
