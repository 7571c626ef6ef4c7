//! Brackets that are valid JSON and yet belong to the prose.

/// The length of the empty Markdown checkbox that `text` starts with.
pub(super) fn checkbox(before: &str, text: &str) -> Option<usize> {
    let after = text.strip_prefix("[ ]").or_else(|| text.strip_prefix("[]"))?;
    let (before, length) = (before.trim_end_matches([' ', '\t']), text.len() - after.len());
    let numbered = || Some(before.strip_suffix(['.', ')'])?.trim_end_matches(|c: char| c.is_ascii_digit()));
    let starts_line = |before: &str| {
        before.trim_end_matches([' ', '\t', '>']).chars().next_back().is_none_or(|c| c == '\n')
    };
    let is_in_list = before.strip_suffix(['-', '*', '+']).or_else(numbered).is_some_and(starts_line);
    let has_label =
        after.starts_with(' ') && after.trim_start_matches(' ').starts_with(char::is_alphanumeric);
    let signs = [length == "[ ]".len(), is_in_list, has_label];
    (signs.into_iter().filter(|&sign| sign).count() >= 2).then_some(length)
}

/// Whether `value` is empty brackets in a sentence, as in `return [] if none`. They fit every list, or every object
/// without required keys, so fitting shows nothing. An answer has a line, a tag or the place after a colon to itself.
pub(super) fn is_mention(before: &str, value: &str, after: &str) -> bool {
    const MARKUP: [char; 5] = [' ', '\t', '`', '*', '\u{feff}'];
    if value[1..].trim_ascii_start().len() > 1 {
        return false;
    }
    let (before, after) = (before.trim_end_matches(MARKUP), after.trim_start_matches(MARKUP));
    let after = after.strip_prefix('.').map_or(after, |rest| rest.trim_start_matches(MARKUP));
    let follows_tag = before.strip_suffix('>').is_some_and(|tag| !tag.ends_with(['-', '=', ' ']));
    let starts_clause = before.is_empty() || before.ends_with(['\n', '\r', ':']) || follows_tag;
    let ends = ["\n", "\r", "</", "<|", "<end", "//", "/*", "# "];
    !(starts_clause && (after.is_empty() || ends.iter().any(|end| after.starts_with(end))))
}
