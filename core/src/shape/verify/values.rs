//! One value's constraints, default and examples.

use super::Owner;
use crate::constant::equal;
use crate::error::{Comparison, Unit};
use crate::json::RawJson;
use crate::shape::conform::conform;
use crate::shape::layers::Clash;
use crate::shape::rule::Test;
use crate::shape::{About, Flag, Kind, Layers, Rule, Shape, is_plain};

/// The `Default` of a type that has no declaration, as JSON. That of any other cannot be known in a constant.
#[inline]
const fn zero_of(kind: &Kind) -> Option<&'static str> {
    Some(match kind {
        Kind::Bool => "false",
        Kind::Integer { .. } | Kind::Number => "0",
        Kind::String => "\"\"",
        Kind::List(_) => "[]",
        Kind::Map { .. } => "{}",
        _ => return None,
    })
}

#[inline]
pub(super) const fn is_zero(json: &str, kind: &Kind) -> bool {
    matches!(zero_of(kind), Some(zero) if equal(json, zero) || equal(json, "0.0"))
}

impl Owner {
    /// Looks inside `Option`, lists and maps, which have no declaration of their own.
    #[inline]
    pub(super) const fn wrappers(self, about: &About, shape: &Shape) {
        match shape.kind {
            Kind::Optional(inner) | Kind::Patch(inner) => {
                if let Kind::Optional(_) | Kind::Patch(_) = inner.kind {
                    self.fail(about, &["JSON cannot tell nested `Option`s apart; use `Option<T>`, or `Patch<T>` to tell absent from null"]);
                }
                self.wrappers(about, inner);
            }
            Kind::List(item) => self.wrappers(about, item),
            Kind::Map { key, value } => {
                match key.resolved().kind {
                    Kind::String => {}
                    Kind::Union(variants, tagging) if is_plain(variants, tagging) => {}
                    _ => self.fail(about, &["a map's keys must be strings; use a list of structs instead"]),
                }
                self.wrappers(about, value);
            }
            _ => {}
        }
    }

    /// Checks the constraints, default and examples of one value.
    #[inline]
    pub(super) const fn value(self, about: &About, shape: &'static Shape) {
        self.wrappers(about, shape);
        if let (None, None, []) = (about.default, about.examples, about.rule.checks) {
            return;
        }
        let mut layers = Layers::NONE;
        self.layer(about, &mut layers, about.rule);
        if layers.len > 0 {
            self.constraints(about, shape, layers);
        }
        if let Some(default) = about.default {
            self.sample(about, "default ", self.json(about, default), shape, layers);
        }
        // One that is left out when encoding is a marker for "not given", and never stands in any JSON.
        if let (None, true, Some(zero)) = (about.default, about.has(Flag::FALLBACK), zero_of(&shape.kind))
            && !about.has(Flag::SKIP_IF | Flag::ADAPTER)
            && conform(RawJson { text: zero }, shape, Layers::NONE).is_ok()
        {
            self.sample(about, "bare default ", RawJson { text: zero }, shape, layers);
        }
        if let Some(examples) = about.examples {
            let mut examples = self.json(about, examples).items();
            while let Some(example) = examples.next_item() {
                self.sample(about, "example ", example, shape, layers);
            }
        }
    }

    #[inline]
    const fn json(self, about: &About, text: &'static str) -> RawJson<'static> {
        match RawJson::parse(text) {
            Ok(value) => value,
            Err(error) => self.fail(about, &[text, " is not JSON: ", error.fault.message()]),
        }
    }

    #[inline]
    const fn sample(self, about: &About, what: &str, value: RawJson<'_>, shape: &Shape, layers: Layers) {
        if let Err(broken) = conform(value, shape, layers) {
            self.fail(
                about,
                &["the ", what, value.text, " does not fit its own ", broken, "; change one of them"],
            );
        }
    }

    #[inline]
    const fn layer(self, about: &About, layers: &mut Layers, rule: &Rule<'static>) {
        if let Some(Clash(test)) = layers.add(rule) {
            self.fail(
                about,
                &["`", test.attribute(), "` is set twice, perhaps by the field's type; keep one"],
            );
        }
    }

    #[inline]
    const fn constraints(self, about: &About, mut shape: &'static Shape, mut layers: Layers) {
        let (own, mut steps) = (layers, 0);
        loop {
            self.layer(about, &mut layers, shape.rule);
            let (inner, rule) = match shape.kind {
                Kind::Named(link) => (link.get().shape, link.get().about.rule),
                Kind::Tuple([only]) => (only.shape, only.about.rule),
                Kind::Optional(inner) | Kind::Patch(inner) => (inner, Rule::NONE),
                _ => break,
            };
            self.layer(about, &mut layers, rule);
            (shape, steps) = (inner, steps + 1);
            assert!(steps < 64, "a newtype contains only itself");
        }
        let mut index = 0;
        while let Some(test) = own.get(index) {
            self.constraint(about, shape, test, &layers);
            index += 1;
        }
    }

    #[inline]
    const fn constraint(self, about: &About, shape: &'static Shape, test: &Test, layers: &Layers) {
        match (test, shape.kind) {
            (Test::MultipleOf(step, _), _) if step.float <= 0.0 => self.fail(about, &["`multiple_of` must be above 0"]),
            (Test::OtherFormat(name), Kind::String) if !self.checked && !about.has(Flag::CHECK) => self.fail(
                about,
                &[
                    "nothing would enforce the format \"",
                    name,
                    "\"; add `check = path`, or use email, date, time, date-time, duration, uuid, uri, hostname, ipv4 or ipv6",
                ],
            ),
            (Test::Values(json, _), Kind::String | Kind::Integer { .. } | Kind::Number) => {
                let mut values = self.json(about, json).items();
                while let Some(value) = values.next_item() {
                    self.sample(about, "enum value ", value, shape, Layers::NONE);
                }
            }
            (Test::Items(rule), Kind::List(item) | Kind::Map { value: item, .. }) => {
                let mut layers = Layers::NONE;
                self.layer(about, &mut layers, rule);
                self.constraints(about, item, layers);
            }
            (Test::Bound(..) | Test::MultipleOf(..), Kind::Integer { .. } | Kind::Number)
            | (Test::Size(.., Unit::Characters) | Test::Format(_) | Test::OtherFormat(_) | Test::Pattern(_), Kind::String)
            | (Test::Size(.., Unit::Items) | Test::Unique(_), Kind::List(_))
            | (Test::Size(.., Unit::Keys), Kind::Map { .. }) => {}
            (_, kind) => {
                let fix = match kind {
                    Kind::Integer { .. } | Kind::Number => "a number; use `min`, `max`, `multiple_of` or `enum_values`",
                    Kind::String => "a string; use `min_length`, `max_length`, `format`, `pattern` or `enum_values`",
                    Kind::List(_) => "a list; use `min_items`, `max_items`, `unique_items`, or `items(..)` for each item",
                    Kind::Map { .. } => "a map; use `items(..)` for each value",
                    _ => "this type; remove it, or use `check = path`",
                };
                self.fail(about, &["`", test.attribute(), "` does not apply to ", fix]);
            }
        }
        let mut index = 0;
        while let Some(other) = layers.get(index) {
            let (low, high) = if test.rank() < other.rank() { (test, other) } else { (other, test) };
            let empty = match (low, high) {
                (Test::Bound(Comparison::AtLeast, low), Test::Bound(Comparison::AtMost, high)) => {
                    high.is_below(low)
                }
                (
                    Test::Bound(Comparison::AtLeast | Comparison::Above, low),
                    Test::Bound(Comparison::AtMost | Comparison::Below, high),
                ) => !low.is_below(high),
                (Test::Size(Comparison::AtLeast, low, _), Test::Size(Comparison::AtMost, high, _)) => {
                    *low > *high
                }
                _ => false,
            };
            if empty {
                self.fail(
                    about,
                    &[
                        "`",
                        low.attribute(),
                        "` is above `",
                        high.attribute(),
                        "`, or the type's own limit, so no value fits; change one",
                    ],
                );
            }
            index += 1;
        }
    }
}
