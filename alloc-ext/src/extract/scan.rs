//! Cuts a reply into the pieces that could be its answer. Nothing here knows the schema.

use alloc::borrow::Cow;
use core::mem::take;

use toolschema::DEPTH_LIMIT;
use toolschema::json::{Fault, Reader, SyntaxError};

use super::brackets::{Matcher, think_tag};
use super::mend::{Flaw, Mender, closing_quote};
use super::prose::{checkbox, is_mention};
use super::repair::{Repair, Repairs};
use super::sequel::sequel;
use crate::search::position;

/// How many times over a reply may be read in looking ahead. Only text built for the purpose comes near it.
const PASSES: usize = 16;
const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A whole value.
pub(super) struct Candidate<'a> {
    /// As it was written.
    pub text: &'a str,
    /// Where that starts.
    pub start: usize,
    /// As strict JSON.
    pub json: Cow<'a, str>,
    pub repairs: Repairs,
}

/// Hears of a reply's pieces, in order.
pub(super) trait Listener<'a> {
    fn take(&mut self, piece: Piece<'a>);

    /// Takes `text` if it is strict JSON that fits. A right guess at a value's end saves reading it twice.
    fn take_if_fit(&mut self, text: &'a str) -> bool;
}

pub(super) enum Piece<'a> {
    Value(Candidate<'a>),
    /// Empty brackets that a sentence speaks of.
    Mention(&'static str),
    /// Closed brackets whose content does not parse.
    Broken {
        text: &'a str,
        flaw: Flaw,
        meant_as_json: bool,
    },
    /// A flaw that spoils the whole reply, unless it turns out to be in the reasoning.
    Fatal(Flaw),
    /// All that came before was reasoning.
    Restart,
}

pub(super) struct Scanner<'a, 'l, L> {
    listener: &'l mut L,
    text: &'a str,
    at: usize,
    /// What was passed over.
    pub dropped: Repairs,
    /// Whether the text ends inside reasoning, or inside a string that it starts with.
    pub is_cut_off: bool,
    /// How many bytes may still be read in looking ahead, or `None` if that ran out.
    pub budget: Option<usize>,
    /// How many values and stretches of prose there were since the reasoning.
    parts: usize,
    /// A scalar that came first. It is a candidate if nothing else comes.
    scalar: Option<Candidate<'a>>,
    in_fence: bool,
    /// For arrays and for objects.
    matchers: [Matcher; 2],
}

impl<'a, 'l, L: Listener<'a>> Scanner<'a, 'l, L> {
    pub fn new(text: &'a str, listener: &'l mut L) -> Self {
        Self {
            listener,
            text,
            at: 0,
            dropped: Repairs::default(),
            is_cut_off: false,
            budget: Some(text.len().saturating_mul(PASSES).saturating_add(1 << 16)),
            parts: 0,
            scalar: None,
            in_fence: false,
            matchers: Default::default(),
        }
    }

    /// Reads to the end of the text, or of the budget.
    pub fn run(&mut self) {
        while self.rest().starts_with(BYTE_ORDER_MARK) {
            self.at += BYTE_ORDER_MARK.len();
            self.dropped.note(Repair::ByteOrderMark);
        }
        self.leading_scalar();
        while self.budget.is_some() {
            self.pass_prose(self.next_stop());
            match self.text.as_bytes().get(self.at) {
                Some(b'<') => self.tag(),
                Some(b'{' | b'[') => self.bracket(true),
                Some(&mark) => self.fence(mark),
                None => break,
            }
        }
        if self.parts == 1
            && let Some(scalar) = self.scalar.take()
        {
            self.listener.take(Piece::Value(scalar));
        }
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn spend(&mut self, bytes: usize) {
        self.budget = self.budget.and_then(|budget| budget.checked_sub(bytes));
    }

    fn count_part(&mut self) {
        self.parts += 1;
        if self.parts == 2 {
            self.dropped.note(Repair::Prose);
        }
    }

    #[inline]
    fn pass_prose(&mut self, length: usize) {
        if !skip_space(&self.rest()[..length]).is_empty() {
            self.count_part();
        }
        self.at += length;
    }

    /// How far it is to the next byte at which prose may end.
    fn next_stop(&self) -> usize {
        let rest = &self.text.as_bytes()[self.at..];
        position(rest, *b"{[<`~").unwrap_or(rest.len())
    }

    /// Takes a scalar that starts after any white space, if what follows it passes `ends`.
    #[inline]
    fn scalar(&mut self, ends: fn(&mut Mender<'_>) -> bool) -> Option<Candidate<'a>> {
        let rest = skip_space(self.rest());
        let may_start = |c| {
            matches!(c, '-' | '0'..='9' | 't' | 'f' | 'n' | 'T' | 'F' | 'N') || closing_quote(c).is_some()
        };
        if rest.starts_with(may_start) { self.scalar_at(self.text.len() - rest.len(), ends) } else { None }
    }

    fn scalar_at(&mut self, start: usize, ends: fn(&mut Mender<'_>) -> bool) -> Option<Candidate<'a>> {
        let mut mender = Mender::new(self.text, start);
        let is_read = mender.scalar().is_ok();
        let (end, json) = (mender.at, if is_read { mender.take_json() } else { Default::default() });
        let is_whole = is_read && ends(&mut mender) && mender.flaw.is_none();
        self.spend(mender.at - start);
        self.is_cut_off |= !is_read && end == self.text.len() && self.text[start..].starts_with('"');
        is_whole.then(|| {
            self.at = mender.at;
            self.count_part();
            Candidate { text: &self.text[start..end], start, json, repairs: mender.repairs }
        })
    }

    fn leading_scalar(&mut self) {
        if self.parts == 0 {
            self.scalar = self.scalar(|after| {
                let rest = after.rest().trim_start();
                rest.is_empty() || think_tag(rest, "<").is_some()
            });
        }
    }

    /// Passes a fence, and takes its body if that is a scalar or in brackets.
    fn fence(&mut self, mark: u8) {
        let length = self.rest().bytes().take_while(|&byte| byte == mark).count();
        if length < 3 {
            return self.pass_prose(length);
        }
        let opening = self.at;
        self.at += length;
        self.scalar = None;
        self.dropped.note(Repair::Fence);
        let rest = self.rest();
        let is_name = |byte: &u8| byte.is_ascii_alphanumeric() || b"+-_".contains(byte);
        let mut language = 0;
        if rest.starts_with(|c: char| c.is_ascii_alphabetic()) {
            language = rest.bytes().take_while(is_name).count();
        }
        self.in_fence = !self.in_fence || language > 0;
        if !self.in_fence {
            return;
        }
        // A word that the closing fence follows at once is the body.
        if !is_fence(&rest[language..]) {
            self.at += language;
        }
        let body = self.rest().trim_ascii_start();
        if let (b'`', [b'{' | b'[', ..]) = (mark, body.as_bytes()) {
            self.at = self.text.len() - body.len();
            return self.bracketed_body();
        }
        self.is_cut_off = false;
        let body = self.scalar(|after| {
            after.blanks();
            after.rest().is_empty() || is_fence(after.rest())
        });
        if self.is_cut_off
            && ![&self.text[opening..opening + 3], "</think"].iter().any(|end| self.rest().contains(end))
        {
            self.at = self.text.len();
            self.listener
                .take(Piece::Fatal(Flaw::Syntax(SyntaxError { fault: Fault::Truncated, at: self.at })));
        } else if let Some(body) = body {
            self.listener.take(Piece::Value(body));
        }
    }

    fn bracketed_body(&mut self) {
        let body = self.rest();
        let text = body[..position(body.as_bytes(), *b"`").unwrap_or(body.len())].trim_ascii_end();
        if self.listener.take_if_fit(text) {
            if let Some(flaw) = self.close(self.at + text.len()) {
                self.listener.take(Piece::Fatal(flaw));
            }
        } else {
            self.is_cut_off = false;
            self.bracket(false);
        }
    }

    fn tag(&mut self) {
        if let Some(length) = think_tag(self.rest(), "<") {
            self.at += length;
            self.pass_reasoning();
        } else if let Some(length) = think_tag(self.rest(), "</") {
            self.at += length;
            if take(&mut self.dropped).has(Repair::ByteOrderMark) {
                self.dropped.note(Repair::ByteOrderMark);
            }
            (self.parts, self.in_fence, self.is_cut_off) = (0, false, false);
            self.listener.take(Piece::Restart);
        } else {
            return self.pass_prose(1);
        }
        self.dropped.note(Repair::Reasoning);
        self.leading_scalar();
    }

    /// Moves past the closing tag. One inside a string of a well-formed draft does not count.
    fn pass_reasoning(&mut self) {
        let mut tried = 0;
        loop {
            self.at += self.next_stop();
            if let Some(length) = think_tag(self.rest(), "</") {
                self.at += length;
                return;
            }
            match self.rest().bytes().next() {
                None => return self.is_cut_off = true,
                Some(b'{' | b'[') if self.at >= tried => match self.strict() {
                    Ok(end) => self.at = end,
                    Err(error) => (tried, self.at) = (error.at, self.at + 1),
                },
                Some(_) => self.at += 1,
            }
        }
    }

    /// Where the strict JSON value at the cursor ends.
    fn strict(&self) -> Result<usize, SyntaxError> {
        let mut reader = Reader::new(self.text);
        reader.seek(self.at);
        reader.skip(DEPTH_LIMIT).map(|_| reader.position()).map_err(|fault| reader.error(fault))
    }

    /// Takes what starts at a bracket. A fence's body has been tried as strict JSON, which the mender reads more slowly.
    fn bracket(&mut self, is_in_prose: bool) {
        let start = self.at;
        if let Some(length) = checkbox(&self.text[..start], self.rest()) {
            return self.pass_prose(length);
        }
        if is_in_prose && let Ok(end) = self.strict() {
            let text = &self.text[start..end];
            let candidate = Candidate { text, start, json: text.into(), repairs: Repairs::default() };
            return self.give(end, self.piece_in_prose(candidate));
        }
        let mut mender = Mender::new(self.text, start);
        let is_closed = mender.value().is_ok();
        let Some(flaw) = mender.flaw else {
            let (text, json) = (&self.text[start..mender.at], mender.take_json());
            let candidate = Candidate { text, start, json, repairs: mender.repairs };
            let piece = if is_in_prose { self.piece_in_prose(candidate) } else { Piece::Value(candidate) };
            return self.give(mender.at, piece);
        };
        let meant_as_json = mender.meant_as_json;
        let end = if is_closed { Ok(mender.at) } else { self.closer(&mender) };
        match end {
            Ok(end) | Err(end) if flaw.is(Fault::TooDeep) => {
                self.at = end;
                self.listener.take(Piece::Fatal(flaw));
            }
            Ok(end) if meant_as_json => {
                self.give(end, Piece::Broken { text: &self.text[start..end], flaw, meant_as_json })
            }
            Ok(end) => {
                self.at = end;
                self.count_part();
                self.listener.take(Piece::Broken { text: &self.text[start..end], flaw, meant_as_json });
            }
            Err(stop) if meant_as_json || flaw.is(Fault::Truncated) => {
                self.at = stop;
                self.listener.take(Piece::Fatal(flaw));
            }
            Err(_) => {
                self.spend(mender.at - start);
                self.pass_prose(1);
            }
        }
    }

    fn piece_in_prose(&self, candidate: Candidate<'a>) -> Piece<'a> {
        let Candidate { text, start, ref json, .. } = candidate;
        match is_mention(&self.text[..start], json, &self.text[start + text.len()..]) {
            true => Piece::Mention(if json.starts_with('[') { "[]" } else { "{}" }),
            false => Piece::Value(candidate),
        }
    }

    /// As [`Matcher::end`], for the bracket at the cursor, in which `mender` was lost.
    fn closer(&mut self, mender: &Mender<'_>) -> Result<usize, usize> {
        let kind = usize::from(self.rest().starts_with('{'));
        let matcher = &mut self.matchers[kind];
        if let Some(stop) = matcher.known_unclosed(self.at).filter(|_| !mender.meant_as_json) {
            return Err(stop.max(mender.at));
        }
        let end = matcher.end(self.text, self.at, mender.at, mender.open[kind], mender.meant_as_json);
        self.spend(end.err().map_or(0, |stop| stop - mender.at));
        end
    }

    /// Moves past a piece that ends at `end` and hands it over, unless it was not meant to end there.
    #[inline]
    fn give(&mut self, end: usize, piece: Piece<'a>) {
        match self.close(end) {
            Some(flaw) => self.listener.take(Piece::Fatal(flaw)),
            None => self.listener.take(piece),
        }
    }

    /// Moves past brackets that end at `end`. It is a flaw if their content goes on after that.
    fn close(&mut self, end: usize) -> Option<Flaw> {
        let is_array = self.rest().starts_with('[');
        self.at = end;
        self.count_part();
        if let [] | [b'`', ..] = self.rest().as_bytes().trim_ascii_start() {
            return None;
        }
        let mut ahead = Mender::new(self.text, end);
        let sequel = sequel(&mut ahead, is_array);
        self.spend(ahead.at - end);
        sequel.map(Flaw::ClosedEarly)
    }
}

/// `trim_start`, which decodes characters only if it must.
#[inline]
fn skip_space(text: &str) -> &str {
    let rest = text.trim_ascii_start();
    if matches!(rest.as_bytes(), [] | [b'!'..=b'~', ..]) { rest } else { rest.trim_start() }
}

fn is_fence(text: &str) -> bool {
    text.starts_with("```") || text.starts_with("~~~")
}
