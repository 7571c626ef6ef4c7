//! Finds the way through text in brackets that does not parse.

use alloc::vec::Vec;

use super::mend::{closing_quote, is_word};

/// The offset and byte of each bracket, `<`, `:` and `=` that is outside strings.
///
/// A quote opens a string only where JSON could have one, and only if it is closed: apostrophes and inches do not.
struct Marks<'a> {
    bytes: &'a [u8],
    at: usize,
    /// Whether a string could start here.
    expects_string: bool,
    /// Whether a string in double quotes may span lines.
    is_json: bool,
}

impl Marks<'_> {
    fn skip_string(&mut self, quote: u8) {
        let mut at = self.at;
        while let Some(&byte) = self.bytes.get(at) {
            at += 1 + usize::from(byte == b'\\');
            if byte == quote {
                self.at = at;
                return;
            }
            if byte == b'\n' && !(self.is_json && quote == b'"') {
                return;
            }
        }
    }
}

impl Iterator for Marks<'_> {
    type Item = (usize, u8);

    fn next(&mut self) -> Option<(usize, u8)> {
        loop {
            let byte = *self.bytes.get(self.at)?;
            self.at += 1;
            match byte {
                b' ' | b'\t' | b'\r' => continue,
                b'"' | b'\'' if self.expects_string => self.skip_string(byte),
                _ => {}
            }
            self.expects_string = matches!(byte, b'{' | b'[' | b',' | b':' | b'=' | b'\n');
            if matches!(byte, b'{' | b'[' | b']' | b'}' | b'<' | b':' | b'=') {
                return Some((self.at - 1, byte));
            }
        }
    }
}

/// Matches brackets of one kind. It remembers those that are never closed, so that no search is made twice.
#[derive(Default)]
pub(super) struct Matcher {
    unclosed: Vec<usize>,
    /// Where the search that found them stopped.
    stop: usize,
}

impl Matcher {
    /// Whether the bracket at `start` is known to have no closer, and if so where the search stopped.
    pub fn known_unclosed(&self, start: usize) -> Option<usize> {
        self.unclosed.binary_search(&start).ok().map(|_| self.stop)
    }

    /// Where the bracket at `start` ends, given that `depth` of its kind are open at `from`.
    /// The error is where the search stopped: at the end of the text, or of the reasoning.
    pub fn end(
        &mut self,
        text: &str,
        start: usize,
        from: usize,
        mut depth: usize,
        is_json: bool,
    ) -> Result<usize, usize> {
        let bytes = text.as_bytes();
        let (opener, closer) = if bytes[start] == b'{' { (b'{', b'}') } else { (b'[', b']') };
        let (mut inner, mut stop) = (Vec::new(), text.len());
        for (at, byte) in (Marks { bytes, at: from, expects_string: false, is_json }) {
            if byte == opener && is_json {
                // Unless this is closed the search is not made again, so there is nothing to remember.
                depth += 1;
            } else if byte == opener {
                inner.push(at);
            } else if byte == closer && inner.pop().is_none() {
                depth -= 1;
                if depth == 0 {
                    return Ok(at + 1);
                }
            } else if byte == b'<' && think_tag(&text[at..], "</").is_some() {
                stop = at;
                break;
            }
        }
        *self = Self { unclosed: inner, stop };
        Err(stop)
    }
}

/// The length of the reasoning tag that `text` starts with. `lead` is `<` or `</`.
pub(super) fn think_tag(text: &str, lead: &str) -> Option<usize> {
    let rest = text.strip_prefix(lead)?.as_bytes();
    let starts =
        |name: &&str| rest.get(..name.len()).is_some_and(|tag| tag.eq_ignore_ascii_case(name.as_bytes()));
    ["think>", "thinking>"].into_iter().find(starts).map(|name| lead.len() + name.len())
}

/// The keys of the outermost objects in `text`, which need not parse.
pub(super) fn outer_keys(text: &str) -> impl Iterator<Item = &str> {
    let (mut depth, mut previous) = (0usize, 0);
    Marks { bytes: text.as_bytes(), at: 0, expects_string: false, is_json: true }.filter_map(
        move |(at, byte)| {
            let before = &text[core::mem::replace(&mut previous, at)..at];
            match byte {
                b'{' => depth += 1,
                b'}' => depth = depth.saturating_sub(1),
                b':' | b'=' if depth == 1 => return last_key(before.trim_end()),
                _ => {}
            }
            None
        },
    )
}

fn last_key(text: &str) -> Option<&str> {
    let is_quote = |c| closing_quote(c).is_some();
    match text.strip_suffix(is_quote) {
        Some(quoted) => quoted.rsplit(|c| is_quote(c) && (c != '\'' || text.ends_with('\''))).next(),
        None => text.rsplit(|c| !is_word(c)).next(),
    }
}
