//! The pattern compiler and matcher, against the regex crate. The input is a pattern, a line feed and a text.
#![no_main]

use toolschema::pattern::{MAX_WORDS, compile, matches};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (source, text) = input.split_once('\n').unwrap_or((input, ""));
    let mut words = [0; MAX_WORDS];
    let Ok(program) = compile(source, &mut words) else { return };
    let ours = matches(program, text);

    // The two syntaxes agree on printable ASCII, apart from nested and empty classes, set operations and `\b{..}`.
    let differs = ["[]", "[^]", "&&", "--", "~~", "[:", "\\b{"].iter().any(|odd| source.contains(odd))
        || source.split(']').any(|part| part.matches('[').count() > 1)
        || source.contains("\\]");
    let printable = source.bytes().chain(text.bytes()).all(|byte| (b' '..=b'~').contains(&byte));
    if printable
        && !differs
        && let Ok(peer) = regex::RegexBuilder::new(source).unicode(true).size_limit(1 << 17).build()
    {
        assert_eq!(ours, peer.is_match(text));
    }
});
