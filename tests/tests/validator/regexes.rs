use toolschema::ErrorKind;
use toolschema_ext::{Map, Validator, Value};

fn pattern(source: &str) -> Result<Validator, toolschema_ext::SchemaError> {
    Validator::from_value(Map::from_iter([("pattern", source)]).into())
}

#[test]
fn patterns_mean_what_they_do_in_javascript() {
    let cases = [
        (r"^(?=.*\d)(?!.*\s).{4,}$", "abc1", "abc٣"),
        (r"(?<!\$)\b\d+", "é12", "$12"),
        (r"^(a|b)\1$", "aa", "ab"),
        (r"^(?<x>a|b)\k<x>$", "bb", "ba"),
        (r"^\p{Lu}\P{Lu}$", "Éa", "aÉ"),
        (r"^[\w-.]+\@\_$", "a-.@_", "é@_"),
        (r"^[+-\d]$", "-", ","),
        (r"^([[&&~~+--./]){a}]$", ".{a}]", "a{a}]"),
        (r"^(.)$", "🐲", "\u{2028}"),
        (r"^([^]|[])\uD83D\uDC32\cj$", "\n🐲\n", "🐲\n"),
        (r"^([^\uD800-\uDFFF\S])$", "\u{feff}", "\u{85}"),
        (r"(a)$", "a", "a\n"),
    ];
    for (source, yes, no) in cases {
        let validator = pattern(source).unwrap_or_else(|error| panic!("{error}"));
        assert!(validator.is_valid(&yes.into()) && !validator.is_valid(&no.into()), "{source}");
    }
    for source in
        ["(", "[a", "a\\", r"\q", "[z-a]", r"\p{Nothing}", "((a{999}){999}){999}", &"(".repeat(100_000)]
    {
        assert!(pattern(source).is_err(), "{source}");
    }
}

#[test]
fn lookahead_takes_long_strings() {
    assert!(pattern(r"^(?!\s*$).+$").unwrap().is_valid(&"a".repeat(200_000).into()));
    assert!(pattern(r"^(?:(?!ab).)*$").unwrap().is_valid(&"a".repeat(20_000).into()));
}

#[test]
fn runaway_backtracking_is_a_limit_and_never_a_verdict() {
    let runaway = Map::from_iter([("pattern", r"^(?:(a+)+(?=b))\1$")]);
    let negated = Map::from_iter([("items", Map::from_iter([("not", runaway)]))]);
    let strings: Value = (0..1000).map(|_| "a".repeat(40)).collect();
    let errors =
        Validator::from_value(negated.into()).unwrap().validate_str(&strings.to_string()).unwrap_err();
    assert_eq!(errors[0].kind(), ErrorKind::TooComplex);

    let quadratic = pattern("^(?:(?=.*x).)*$").unwrap();
    assert!(quadratic.validate(&("a".repeat(500_000) + "x").into()).unwrap_err().is_limit());
}

#[test]
fn counted_repeats_that_take_no_text_cannot_spin() {
    let spinning = pattern("(?:(?:(?:(?:(?=a)b{0}){999}){999}){999}){999}c").unwrap();
    assert!(spinning.validate(&"aac".into()).unwrap_err().is_limit());
}
