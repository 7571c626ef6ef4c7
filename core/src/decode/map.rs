//! Objects with any keys.

use super::{Decode, Decoder, Failed, Flaw};
use crate::ErrorKind;
use crate::json::scan;
use crate::shape::Rule;

impl<'de> Decoder<'de, '_> {
    /// Reads an object with any keys. `insert` says whether the key was new.
    pub fn map<K: Decode<'de>, V: Decode<'de>>(
        &mut self,
        rule: &Rule<'_>,
        mut insert: impl FnMut(K, V) -> bool,
    ) -> Result<(), Failed> {
        let value_rule = rule.items();
        self.members(rule, &mut |decoder| {
            let key = K::decode(decoder, Rule::NONE);
            if key.is_err() && !decoder.may_go_on() {
                return Err(Failed(()));
            }
            decoder.reader.eat(b':');
            let value = V::decode(decoder, value_rule);
            Ok(insert(key?, value?))
        })
    }

    /// Calls `member` with the reader at each key that nobody else claims.
    fn members(
        &mut self,
        rule: &Rule<'_>,
        member: &mut dyn FnMut(&mut Decoder<'de, '_>) -> Result<bool, Failed>,
    ) -> Result<(), Failed> {
        if self.reader.peek() != b'{' {
            return self.unwrap_encoded(b'{', |inner| inner.members(rule, member));
        }
        self.enter()?;
        let (mut first, mut count, mut tags, mut failed) = (true, 0, 0u32, false);
        loop {
            let before = self.reader.at;
            let next = self.reader.next_key(core::mem::take(&mut first));
            let Some(key) = self.syntax(next)? else { break };
            let result = match rule.claims.and_then(|claims| claims.pass(self, &key, &mut tags)) {
                Some(result) => result.map(|()| true),
                None => {
                    let bytes = self.reader.text.as_bytes();
                    self.reader.at =
                        (before..).find(|&at| matches!(scan::byte(bytes, at), b'"' | 0)).unwrap_or(before);
                    count += 1;
                    member(self)
                }
            };
            if let Ok(false) = result {
                self.report(Flaw::Plain(ErrorKind::RepeatedKey));
            }
            failed |= !matches!(result, Ok(true));
            if failed && !self.may_go_on() {
                return Err(Failed(()));
            }
        }
        self.state.depth += 1;
        self.check(rule, "", count)?;
        if failed { Err(Failed(())) } else { Ok(()) }
    }
}
