//! The policy: which piece of a reply is its answer, or which fault is worth reporting.

use alloc::borrow::Cow;
use alloc::string::ToString;
use alloc::vec::Vec;

use toolschema::ErrorKind;
use toolschema::error::Found;
use toolschema::json::{RawJson, SyntaxError};

use super::equal::{same, without_repeats};
use super::mend::Flaw;
use super::outline::Outline;
use super::repair::Repairs;
use super::scan::{Candidate, Listener, Piece, Scanner};
use super::target::Findings;
use super::{ExtractError, ExtractErrorKind as Kind, ExtractOptions, Repair};
use crate::source::Source;

/// Says whether strict JSON fits, and keeps the last value that does.
type Judge<'a> = &'a mut dyn FnMut(&str, &mut Findings) -> bool;

/// Succeeds if the value that `judge` kept is the answer.
pub(super) fn choose(
    reply: &str,
    source: Source<'_>,
    options: ExtractOptions,
    judge: Judge<'_>,
) -> Result<Vec<Repair>, ExtractError> {
    let mut chooser =
        Chooser { options, judge, outline: Outline::new(source), fit: None, mention: None, miss: None };
    let mut findings = Findings::default();
    if chooser.plainly_fits(reply.trim_ascii(), &mut findings) {
        return Ok(findings.coercions.0);
    }
    let mut scanner = Scanner::new(reply, &mut chooser);
    scanner.run();
    let Scanner { dropped, is_cut_off, budget, .. } = scanner;
    if budget.is_none() {
        return Err(ExtractError::new(
            Kind::Limit,
            "too many unmatched brackets or quotes to search the reply",
        ));
    }
    if let (Some(fit), None | Some((Rank::Stray | Rank::Likely | Rank::Echo, _))) =
        (&mut chooser.fit, &chooser.miss)
    {
        if !options.strip && dropped.len() > usize::from(dropped.has(Repair::ByteOrderMark)) {
            return Err(ExtractError::new(Kind::Syntax, "expected JSON alone, with no fence or other text"));
        }
        let mut repairs = Vec::with_capacity(dropped.len() + fit.repairs.len() + fit.coercions.len());
        dropped.iter().for_each(|repair| repairs.push(repair));
        fit.repairs.iter().for_each(|repair| repairs.push(repair));
        repairs.append(&mut fit.coercions);
        return Ok(repairs);
    }
    match chooser.miss {
        None | Some((Rank::Stray, _)) if is_cut_off => {
            Err(ExtractError::new(Kind::Truncated, "the reply is cut off before it gives a value"))
        }
        Some((_, Miss::Flaw(flaw))) => Err(flaw.explain(reply)),
        Some((_, Miss::Error(error))) => Err(error),
        None if chooser.outline.takes_string() => Err(ExtractError::new(
            Kind::NoValue,
            "the reply holds no JSON value; a string needs double quotes",
        )),
        None => Err(ExtractError::new(Kind::NoValue, "the reply holds no JSON value")),
    }
}

/// How much a piece that is no answer matters. Of the highest rank, the last is reported.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// Probably a part of the prose.
    Stray,
    Echo,
    /// JSON of the right type, or broken JSON.
    Likely,
    /// It has the schema's property names, so what fitted before it was not the answer.
    Attempt,
    /// Nothing in the reply can be trusted.
    Fatal,
}

enum Miss {
    Flaw(Flaw),
    Error(ExtractError),
}

struct Fit<'a> {
    json: Cow<'a, str>,
    repairs: Repairs,
    coercions: Vec<Repair>,
}

struct Chooser<'a, 'j> {
    options: ExtractOptions,
    judge: Judge<'j>,
    outline: Outline<'a>,
    fit: Option<Fit<'a>>,
    /// Empty brackets in a sentence, which fit. They are no answer, but another value cannot be trusted beside them.
    mention: Option<Fit<'a>>,
    miss: Option<(Rank, Miss)>,
}

impl<'a> Listener<'a> for Chooser<'a, '_> {
    fn take(&mut self, piece: Piece<'a>) {
        match piece {
            Piece::Restart => (self.fit, self.mention, self.miss) = (None, None, None),
            _ if self.is_lost() => {}
            Piece::Fatal(flaw) => self.missed(Rank::Fatal, Miss::Flaw(flaw)),
            Piece::Broken { text, flaw, meant_as_json } => self.broken(text, flaw, meant_as_json),
            Piece::Value(candidate) => self.candidate(candidate),
            Piece::Mention(text) => self.mentioned(text),
        }
    }

    fn take_if_fit(&mut self, text: &'a str) -> bool {
        let mut findings = Findings::default();
        let fits = self.plainly_fits(text, &mut findings);
        if fits && !self.is_lost() {
            self.fitted(Fit {
                json: text.into(),
                repairs: Repairs::default(),
                coercions: findings.coercions.0,
            });
        }
        fits
    }
}

impl<'a> Chooser<'a, '_> {
    /// Most replies, and most fences, hold strict JSON that fits, which one pass can tell.
    #[inline]
    fn plainly_fits(&mut self, text: &str, findings: &mut Findings) -> bool {
        let [opener @ (b'{' | b'['), inner @ .., b'}' | b']'] = text.as_bytes() else { return false };
        let inner = inner.trim_ascii();
        let looks_strict = inner.last() != Some(&b',') && (*opener == b'[' || inner.first() == Some(&b'"'));
        looks_strict && !self.outline.is_echo(text) && (self.judge)(text, findings)
    }

    fn is_lost(&self) -> bool {
        matches!(self.miss, Some((Rank::Fatal, _)))
    }

    fn missed(&mut self, rank: Rank, miss: Miss) {
        if self.miss.as_ref().is_none_or(|(highest, _)| rank >= *highest) {
            self.miss = Some((rank, miss));
        }
    }

    fn echoed(&mut self) {
        let error =
            ExtractError::new(Kind::SchemaEcho, "the reply repeats the schema; expected the data itself");
        self.missed(Rank::Echo, Miss::Error(error));
    }

    fn broken(&mut self, text: &str, flaw: Flaw, meant_as_json: bool) {
        if self.outline.is_broken_echo(text) {
            self.echoed();
        } else if self.outline.is_attempt(text) {
            self.missed(Rank::Attempt, Miss::Flaw(flaw));
        } else if meant_as_json || text.contains(',') {
            self.missed(if meant_as_json { Rank::Likely } else { Rank::Stray }, Miss::Flaw(flaw));
        }
    }

    fn candidate(&mut self, mut candidate: Candidate<'a>) {
        if !self.options.repair
            && let Err(SyntaxError { fault, at }) = RawJson::parse(candidate.text)
        {
            return self.broken(
                candidate.text,
                Flaw::Syntax(SyntaxError { fault, at: candidate.start + at }),
                true,
            );
        }
        let mut findings = Findings::default();
        if self.is_echo(&candidate.json) {
            return self.echoed();
        }
        if (self.judge)(&candidate.json, &mut findings) {
            let Candidate { json, repairs, .. } = candidate;
            return self.fitted(Fit { json, repairs, coercions: findings.coercions.0 });
        }
        if findings.errors.is_limit() {
            return self.missed(Rank::Fatal, Miss::Error(findings.errors.into()));
        }
        let is_other_type = matches!(&*findings.errors, [only] if only.kind() == ErrorKind::WrongType && only.path().is_empty());
        if !is_other_type
            && self.options.repair
            && let Some(merged) = without_repeats(&candidate.json)
        {
            candidate.json = Cow::Owned(merged.to_string());
            candidate.repairs.note(Repair::RepeatedKey);
            return self.candidate(candidate);
        }
        let rank = match self.outline.is_attempt(&candidate.json) {
            true => Rank::Attempt,
            false if is_other_type => Rank::Stray,
            false => Rank::Likely,
        };
        self.missed(rank, Miss::Error(findings.errors.into()));
    }

    #[cold]
    fn mentioned(&mut self, text: &'a str) {
        if self.mention.is_some() || !(self.judge)(text, &mut Findings::default()) {
            return;
        }
        let mention = Fit { json: text.into(), repairs: Repairs::default(), coercions: Vec::new() };
        let (rank, error) = match self.fit.as_ref().and_then(|earlier| earlier.conflict(&mention)) {
            Some(conflict) => (Rank::Fatal, conflict),
            None => {
                let message = "the empty brackets are part of a sentence; expected the answer alone";
                (Rank::Stray, ExtractError::new(Kind::NoValue, message))
            }
        };
        self.missed(rank, Miss::Error(error));
        self.mention = Some(mention);
    }

    /// An echo in a string is one too, since coercion would decode it.
    fn is_echo(&self, json: &str) -> bool {
        let encoded = json.starts_with('"').then(|| RawJson::parse(json).ok()?.as_string()).flatten();
        self.outline.is_echo(&encoded.map_or(json.into(), |text| text.to_cow()))
    }

    #[inline(always)]
    fn fitted(&mut self, fit: Fit<'a>) {
        let earlier = self.fit.as_ref().or(self.mention.as_ref());
        self.miss = earlier.and_then(|earlier| Some((Rank::Fatal, Miss::Error(earlier.conflict(&fit)?))));
        self.fit = Some(fit);
    }
}

impl Fit<'_> {
    /// The error, if `later` is another value.
    #[cold]
    fn conflict(&self, later: &Self) -> Option<ExtractError> {
        let is_same = self.json == later.json
            || matches!((self.json.parse(), later.json.parse()),
                (Ok(a), Ok(b)) if same(&a, &b, [&self.coercions, &later.coercions]));
        let (first, second) = (Found::Json(&self.json), Found::Json(&later.json));
        (!is_same).then(|| {
            ExtractError::new(
                Kind::Ambiguous,
                format_args!("expected one value, got both {first} and {second}"),
            )
        })
    }
}
