//! Checks text as it is read, without building a value. It gives no reasons, and may leave the verdict open.

use alloc::vec::Vec;

use toolschema::json::{Fault, JsonStr, Reader, Token};
use toolschema::{DEPTH_LIMIT, ErrorKind};

use super::budget::{Budget, MAX_NESTING, Stop, passed};
use super::check::Check;
use super::names::hash;
use super::node::{ANY, Applicator, ArrayRules, Id, Node, ObjectRules, Program, ROOT, Route, Types};
use super::scalar::is_integer;
use crate::Value;

/// Bad syntax, a key that may be repeated, or too much work: the full check will say which.
const UNSURE: Stop = Stop::Limit(ErrorKind::Syntax);

impl From<Fault> for Stop {
    fn from(_: Fault) -> Self {
        UNSURE
    }
}

/// Whether `text` is strict JSON that fits, if that can be told this way.
#[inline]
pub(super) fn verdict(program: &Program, text: &str) -> Option<bool> {
    if !program.dynamic_anchors.is_empty() {
        return None;
    }
    let budget = Budget::fixed(text.len().saturating_mul(4).saturating_add(4096));
    let mut stream =
        Stream { program, reader: Reader::new(text), budget, nesting: 0, spilled: Vec::new(), clue: None };
    passed(stream.value(ROOT, DEPTH_LIMIT).and_then(|()| Ok(stream.reader.finish()?))).ok()
}

struct Stream<'a> {
    program: &'a Program,
    reader: Reader<'a>,
    budget: Budget<'a>,
    /// Combined nodes under way.
    nesting: usize,
    /// The hashes of the open objects' keys that their [`Keys`] have no room for.
    spilled: Vec<u64>,
    clue: Option<Clue<'a>>,
}

/// Why the last object did not fit. It mostly rules out a union's other branches too, without another pass.
#[derive(Clone, Copy)]
struct Clue<'a> {
    /// Where the object starts.
    object: usize,
    key: &'a [u8],
    /// Where the key's value is, unless the key is missing.
    value: Option<usize>,
}

/// The keys of one object so far.
#[derive(Default)]
struct Keys {
    /// A bit for each of the first properties.
    declared: u64,
    /// A bit for each other key, chosen by its hash.
    sketch: u64,
    hashes: [u64; 8],
    count: usize,
}

#[inline(always)]
fn require(condition: bool) -> Result<(), Stop> {
    if condition { Ok(()) } else { Err(Stop::Mismatch) }
}

impl<'a> Stream<'a> {
    /// Reads one value, which may nest `room` levels deep. After a mismatch the reader may stand anywhere in it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn value(&mut self, id: Id, room: usize) -> Result<(), Stop> {
        let node = self.program.resolved(id);
        if node.route == Route::Direct {
            self.own_rules(id, node, room)
        } else {
            self.indirect(id, node, room)
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn own_rules(&mut self, id: Id, node: &'a Node, room: usize) -> Result<(), Stop> {
        match self.reader.peek() {
            b'"' => {
                require(node.types.meets(Types::STRING))?;
                let string = self.reader.known_string()?;
                if node.choices.is_none() && node.string.is_none() {
                    Ok(())
                } else {
                    self.string(node, string)
                }
            }
            _ if node.choices.is_some() => self.tree(id, room),
            b'-' | b'0'..=b'9' => {
                require(node.types.meets(Types::NUMBER))?;
                let text = self.reader.known_number()?.as_str().as_bytes();
                require(node.types.meets(Types::FRACTION) || is_integer(text))?;
                match &node.number {
                    Some(rules) => require(rules.broken(text, &mut self.budget)?.is_none()),
                    None => Ok(()),
                }
            }
            b'{' => {
                require(node.types.meets(Types::OBJECT))?;
                match &node.object {
                    Some(rules) if !Types(node.settled).meets(Types::OBJECT) => self.object(rules, room),
                    _ => self.any_object(room),
                }
            }
            b'[' => {
                require(node.types.meets(Types::ARRAY)).and_then(|()| self.array(node.array.as_deref(), room))
            }
            _ => match self.reader.token()? {
                Token::Null => require(node.types.meets(Types::NULL)),
                _ => require(node.types.meets(Types::BOOLEAN)),
            },
        }
    }

    fn string(&mut self, node: &Node, string: JsonStr<'_>) -> Result<(), Stop> {
        let text = string.to_cow();
        require(node.choices.as_ref().is_none_or(|choices| choices.has_string(&text)))?;
        match &node.string {
            Some(rules) => require(rules.broken(&text, &self.program.regexes, &mut self.budget)?.is_none()),
            None => Ok(()),
        }
    }

    fn array(&mut self, rules: Option<&'a ArrayRules>, room: usize) -> Result<(), Stop> {
        let room = room.checked_sub(1).ok_or(UNSURE)?;
        self.reader.seek(self.reader.position() + 1);
        let mut count = 0;
        while self.reader.next_item(count == 0)? {
            self.value(rules.and_then(|rules| rules.item(count)).unwrap_or(ANY), room)?;
            count += 1;
        }
        require(rules.is_none_or(|rules| rules.length.holds(count)))
    }

    /// Reads an object that no rule speaks of, such as a tool's arguments inside a message.
    fn any_object(&mut self, room: usize) -> Result<(), Stop> {
        let room = room.checked_sub(1).ok_or(UNSURE)?;
        self.reader.seek(self.reader.position() + 1);
        let (mut keys, first_spilled) = (Keys::default(), self.spilled.len());
        while let Some(key) = self.reader.next_key(keys.count == 0)? {
            if !self.is_new(&mut keys, &key.to_cow()) {
                return Err(UNSURE);
            }
            match self.reader.peek() {
                b'"' => _ = self.reader.known_string()?,
                b'{' => self.any_object(room)?,
                b'[' => self.array(None, room)?,
                _ => _ = self.reader.token()?,
            }
        }
        self.check_spilled(&keys, first_spilled)
    }

    fn object(&mut self, rules: &'a ObjectRules, room: usize) -> Result<(), Stop> {
        let room = room.checked_sub(1).ok_or(UNSURE)?;
        let object = self.reader.position();
        self.reader.seek(object + 1);
        let (mut keys, first_spilled) = (Keys::default(), self.spilled.len());
        let (mut count, mut required, mut likely) = (0, 0, 0);
        let additional = rules.additional.unwrap_or(ANY);
        while let Some(written) = self.reader.next_key(count == 0)? {
            let decoded;
            let key = match written.as_plain() {
                Some(plain) => plain,
                None => {
                    decoded = written.to_cow();
                    &decoded
                }
            };
            let (mut id, mut bit) = (additional, 0);
            if let Some((at, property)) = rules.properties.find(key.as_bytes(), likely) {
                (required, likely) = (required + usize::from(property.required), at + 1);
                (id, bit) = (property.schema.unwrap_or(additional), if at < 64 { 1 << at } else { 0 });
            }
            if keys.declared & bit != 0 || (bit == 0 && !self.is_new(&mut keys, key)) {
                return Err(UNSURE);
            }
            keys.declared |= bit;
            if let Some(key_schema) = rules.keys {
                self.key(key_schema, key)?;
            }
            let value = Some(self.reader.position());
            if let Err(stop) = self.value(id, room) {
                self.clue = written.as_plain().map(|key| Clue { object, key: key.as_bytes(), value });
                return Err(stop);
            }
            count += 1;
        }
        self.check_spilled(&keys, first_spilled)?;
        if required < rules.required_count {
            let mut properties = rules.properties.bytes().zip(0..64);
            let missing =
                properties.find(|((_, property), at)| property.required && keys.declared >> at & 1 == 0);
            self.clue = missing.map(|((key, _), _)| Clue { object, key, value: None });
            return Err(Stop::Mismatch);
        }
        require(rules.size.holds(count))
    }

    /// Takes note of a key that has no bit. Past the first few, repeats show only at the end of the object.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_new(&mut self, keys: &mut Keys, key: &str) -> bool {
        let hash = hash(key.as_bytes());
        let bit = 1 << (hash % 64);
        let is_new =
            keys.sketch & bit == 0 || !keys.hashes.iter().take(keys.count).any(|&known| known == hash);
        match keys.hashes.get_mut(keys.count) {
            Some(place) => *place = hash,
            None => self.spilled.push(hash),
        }
        (keys.sketch, keys.count) = (keys.sketch | bit, keys.count + 1);
        is_new
    }

    #[inline]
    fn check_spilled(&mut self, keys: &Keys, first: usize) -> Result<(), Stop> {
        if keys.count <= keys.hashes.len() {
            return Ok(());
        }
        let hashes = &mut self.spilled[first..];
        hashes.sort_unstable();
        let repeats = hashes.windows(2).any(|pair| pair[0] == pair[1]);
        self.spilled.truncate(first);
        if repeats { Err(UNSURE) } else { Ok(()) }
    }

    fn key(&mut self, id: Id, key: &str) -> Result<(), Stop> {
        let node = self.program.resolved(id);
        if node.route != Route::Direct {
            return self.check(id, &key.into());
        }
        require(node.types.meets(Types::STRING))?;
        self.string(node, JsonStr::verbatim(key))
    }

    fn indirect(&mut self, id: Id, node: &'a Node, room: usize) -> Result<(), Stop> {
        if node.route == Route::Tree {
            return self.tree(id, room);
        }
        if self.nesting == MAX_NESTING / 4 {
            return Err(UNSURE);
        }
        self.nesting += 1;
        let result = self.combined(id, node, room);
        self.nesting -= 1;
        result
    }

    /// Reads the value once for each subschema that it must be tried against.
    fn combined(&mut self, id: Id, node: &'a Node, room: usize) -> Result<(), Stop> {
        self.reader.peek();
        let mut pass = Pass { start: self.reader.position(), end: None, room };
        if node.has_rules() {
            require(self.attempt(&mut pass, |stream| stream.own_rules(id, node, room))?)?;
        }
        for applicator in &node.applicators {
            let mut fits = |id| self.fits(id, &mut pass);
            require(match applicator {
                Applicator::Reference(_) | Applicator::AllOf(_) => applicator
                    .subschemas()
                    .iter()
                    .try_fold(true, |all, &part| Ok::<_, Stop>(all && fits(part)?))?,
                Applicator::AnyOf(branches) => count_up_to(1, branches, fits)? == 1,
                Applicator::OneOf(branches) => count_up_to(2, branches, fits)? == 1,
                Applicator::Not(forbidden) => !fits(*forbidden)?,
                Applicator::Conditional([condition, then, otherwise]) => {
                    let next = if fits(*condition)? { *then } else { *otherwise };
                    next == ANY || fits(next)?
                }
                Applicator::Dependent(..) | Applicator::DynamicReference { .. } => return Err(UNSURE),
            })?;
        }
        // Only a pass that succeeds has read the whole value, and so checked its syntax.
        match pass.end {
            Some(end) => self.reader.seek(end),
            None => require(self.fits(ANY, &mut pass)?)?,
        }
        Ok(())
    }

    fn fits(&mut self, id: Id, pass: &mut Pass) -> Result<bool, Stop> {
        let room = pass.room;
        if let Some(clue) = self.clue.filter(|clue| clue.object == pass.start)
            && self.rules_out(clue, self.program.resolved(id))?
        {
            return Ok(false);
        }
        self.attempt(pass, |stream| stream.value(id, room))
    }

    fn rules_out(&mut self, clue: Clue<'_>, node: &Node) -> Result<bool, Stop> {
        self.budget.spend(1)?;
        let property = node.object.as_ref().and_then(|rules| rules.properties.find(clue.key, 0));
        let Some((_, property)) = property else { return Ok(false) };
        let Some(value) = clue.value else { return Ok(property.required) };
        self.reader.seek(value);
        let (Some(choices), b'"') =
            (&self.program.resolved(property.schema.unwrap_or(ANY)).choices, self.reader.peek())
        else {
            return Ok(false);
        };
        let tag = self.reader.known_string()?.to_cow();
        self.budget.spend(tag.len() / 8)?;
        Ok(!choices.has_string(&tag))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn attempt(
        &mut self,
        pass: &mut Pass,
        read: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<bool, Stop> {
        self.reader.seek(pass.start);
        let spilled = self.spilled.len();
        let fits = passed(read(self))?;
        self.spilled.truncate(spilled);
        self.budget.spend(1 + (self.reader.position() - pass.start) / 8)?;
        if fits {
            pass.end = Some(self.reader.position());
        }
        Ok(fits)
    }

    /// Builds just this value, for the keywords that need it whole.
    #[inline(never)]
    fn tree(&mut self, id: Id, room: usize) -> Result<(), Stop> {
        let text = self.reader.skip(room)?.as_json();
        self.check(id, &Value::parse_nested(text, room).map_err(|_| UNSURE)?)
    }

    fn check(&mut self, id: Id, value: &Value) -> Result<(), Stop> {
        let mut check =
            Check::with_budget(self.program, core::mem::replace(&mut self.budget, Budget::fixed(0)));
        // Both walks share one stack.
        check.nesting = MAX_NESTING / 2;
        let fits = check.fits(id, value, None);
        self.budget = check.budget;
        require(fits?)
    }
}

/// One value that is read several times.
struct Pass {
    start: usize,
    end: Option<usize>,
    room: usize,
}

#[inline]
fn count_up_to(
    most: usize,
    branches: &[Id],
    mut fits: impl FnMut(Id) -> Result<bool, Stop>,
) -> Result<usize, Stop> {
    let mut count = 0;
    for &branch in branches {
        count += usize::from(fits(branch)?);
        if count == most {
            break;
        }
    }
    Ok(count)
}
