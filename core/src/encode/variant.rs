//! Enums.

use super::Encoder;
use super::members::{Content, PADDED};
use crate::Failed;
use crate::json::JsonStr;
use crate::shape::rule::{Claim, Claims};
use crate::shape::{Rule, Tagging};
use crate::table::{Entry, Variants};

impl Encoder<'_, '_> {
    hot! {
        /// Writes the variant at `index`. `content` writes its payload, under the rule it is given.
        pub fn variant(
            &mut self,
            variants: &'static Variants,
            index: usize,
            rule: &Rule<'_>,
            content: impl Fn(&mut Encoder<'_, '_>, &Rule<'_>) -> Result<(), Failed>,
        ) -> Result<(), Failed> {
            let Some(entry) = variants.table.entries.get(index).filter(|entry| entry.is_keyed()) else {
                return Err(self.reject(&JsonStr::verbatim("this variant is skipped, so it cannot be encoded")));
            };
            match variants.tagging {
                Tagging::External if variants.is_plain || !entry.has_payload() => {
                    self.name(entry);
                    Ok(())
                }
                Tagging::External => self.externally_tagged(entry, rule, &content),
                Tagging::Internal(tag) => self.internally_tagged(tag, variants, entry, rule, &content),
                Tagging::Adjacent(tag, key) => self.adjacently_tagged([tag, key], variants, entry, rule, &content),
                Tagging::Untagged => self.untagged(entry, rule, &content),
            }
        }

        /// Writes a variant's name as a string.
        fn name(&mut self, entry: &Entry) {
            let len = entry.name.len() + 2;
            match entry.key.get(1..).and_then(<[u8]>::first_chunk::<PADDED>).filter(|_| len <= PADDED) {
                Some(spelled) if self.writer.in_place(|room| (*room = *spelled, len).1) => {}
                _ => _ = self.writer.string(entry.name),
            }
        }

        /// Opens an object, unless it is shared, and writes the tag.
        fn tag(&mut self, tag: &str, variants: &Variants, variant: &Entry, rule: &Rule<'_>) -> Result<(), Failed> {
            self.open_object(rule)?;
            self.key(tag, &variants.tag_key);
            self.name(variant);
            Ok(())
        }

        fn payload_member(&mut self, key: &str, spelled: &[u8], content: &Content<'_>) -> Result<(), Failed> {
            self.key(key, spelled);
            content(self, Rule::NONE).map_err(|_| self.failed_at_key(key))
        }
    }

    fn externally_tagged(
        &mut self,
        variant: &Entry,
        rule: &Rule<'_>,
        content: &Content<'_>,
    ) -> Result<(), Failed> {
        self.open_object(rule)?;
        self.payload_member(variant.name, &variant.key, content)?;
        self.close_unless_shared(rule);
        Ok(())
    }

    fn internally_tagged(
        &mut self,
        tag: &str,
        variants: &Variants,
        variant: &Entry,
        rule: &Rule<'_>,
        content: &Content<'_>,
    ) -> Result<(), Failed> {
        self.tag(tag, variants, variant, rule)?;
        if variant.has_payload() {
            content(self, &Rule::sharing(&Claims::new(Claim::Tag(tag), rule.claims)))?;
        }
        self.close_unless_shared(rule);
        Ok(())
    }

    fn adjacently_tagged(
        &mut self,
        [tag, key]: [&str; 2],
        variants: &Variants,
        variant: &Entry,
        rule: &Rule<'_>,
        content: &Content<'_>,
    ) -> Result<(), Failed> {
        self.tag(tag, variants, variant, rule)?;
        if variant.has_payload() {
            self.payload_member(key, &[], content)?;
        }
        self.close_unless_shared(rule);
        Ok(())
    }

    fn untagged(&mut self, variant: &Entry, rule: &Rule<'_>, content: &Content<'_>) -> Result<(), Failed> {
        if !variant.has_payload() {
            self.writer.raw("null");
            return Ok(());
        }
        // It opens no bracket, but can contain itself.
        self.hops = self.hops.checked_sub(1).ok_or_else(|| self.too_deep())?;
        let result = content(self, rule);
        self.hops += 1;
        result
    }
}
