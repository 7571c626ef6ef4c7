//! A compiled schema.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::string::String;
use alloc::vec::Vec;

use super::choices::Choices;
use super::names::Names;
use super::regex::Regex;
use super::scalar::{NumberRules, StringRules, is_short_integer};
use crate::Value;
use crate::value::text::Text;

/// A node's place in its [`Program`].
pub(super) type Id = usize;

/// The schema `true`.
pub(super) const ANY: Id = 0;
/// The schema `false`.
pub(super) const NEVER: Id = 1;
pub(super) const ROOT: Id = 2;

#[derive(Clone, Default)]
pub(super) struct Program {
    pub nodes: Vec<Node>,
    pub regexes: Vec<Regex>,
    /// Each `$dynamicAnchor`, by resource and name. Empty unless some reference depends on the way it is reached.
    pub dynamic_anchors: BTreeMap<(usize, Text), Id>,
}

impl Program {
    /// The first node from `id` on that is more than a `$ref`.
    #[inline]
    pub(super) fn resolved(&self, id: Id) -> &Node {
        let node = &self.nodes[id];
        if let Route::Alias(target) = node.route { &self.nodes[target] } else { node }
    }

    /// The one value that `node` allows for the member `key`, if there is just one.
    pub(super) fn tag(&self, node: &Node, key: &[u8]) -> Option<&Choices> {
        let schema = node.object.as_ref()?.properties.find(key, 0)?.1.schema?;
        self.resolved(schema).choices.as_deref().filter(|choices| choices.len() == 1)
    }
}

/// One subschema.
#[derive(Clone, Default)]
pub(super) struct Node {
    pub types: Types,
    /// The types of which every value fits, so that most leaves are settled by one test.
    pub settled: u8,
    /// Whether a string fits if it is among the choices.
    pub is_list: bool,
    pub route: Route,
    pub choices: Option<Box<Choices>>,
    pub number: Option<Box<NumberRules>>,
    pub string: Option<Box<StringRules>>,
    pub array: Option<Box<ArrayRules>>,
    pub object: Option<Box<ObjectRules>>,
    pub applicators: Vec<Applicator>,
    /// The schema resource that it belongs to.
    pub resource: usize,
    /// Its title, or the name that it is referred to by.
    pub label: Option<Text>,
}

impl Node {
    /// Whether it says anything beyond its applicators.
    pub(super) fn has_rules(&self) -> bool {
        self.types != Types::ALL
            || self.choices.is_some()
            || self.number.is_some()
            || self.string.is_some()
            || self.array.is_some()
            || self.object.is_some()
    }

    /// Fills in [`settled`](Self::settled) and [`is_list`](Self::is_list), for a node without applicators.
    pub(super) fn settle(&mut self) {
        self.is_list = self.choices.is_some() && self.string.is_none() && self.types.meets(Types::STRING);
        let ruled = [
            (self.choices.is_some(), Types::ALL),
            (self.number.is_some(), Types::NUMBER),
            (self.string.is_some(), Types::STRING),
            (self.array.is_some(), Types::ARRAY),
            (self.object.as_ref().is_some_and(|rules| !rules.allows_all()), Types::OBJECT),
        ];
        self.settled = ruled.iter().fold(
            self.types.0,
            |settled, (has_rule, types)| if *has_rule { settled & !types.0 } else { settled },
        );
    }

    /// Whether `value` is seen to fit at a glance.
    #[inline(always)]
    pub(super) fn settles(&self, value: &Value) -> bool {
        let settled = Types(self.settled);
        match value {
            Value::String(text) => {
                settled.meets(Types::STRING)
                    || self.is_list && self.choices.as_ref().is_some_and(|choices| choices.has_string(text))
            }
            Value::Number(number) => {
                settled.meets(Types::FRACTION)
                    || settled.meets(Types::INTEGER) && is_short_integer(number.0.as_bytes())
            }
            _ => settled.meets(Types::of(value)),
        }
    }

    /// The schema for those parts of `value` that no other keyword evaluates.
    #[inline]
    pub(super) fn unevaluated(&self, value: &Value) -> Option<Id> {
        match value {
            Value::Array(_) => self.array.as_ref()?.unevaluated,
            Value::Object(_) => self.object.as_ref()?.unevaluated,
            _ => None,
        }
    }
}

/// How text is checked against a node.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Route {
    /// In one pass.
    #[default]
    Direct,
    /// As this other node, which is no alias itself.
    Alias(Id),
    /// In one pass for each applicator.
    Combined,
    /// By building the value.
    Tree,
}

/// A keyword that applies subschemas to the value itself.
#[derive(Clone)]
pub(super) enum Applicator {
    Reference(Id),
    DynamicReference {
        anchor: Text,
        fallback: Id,
    },
    AllOf(Vec<Id>),
    AnyOf(Vec<Id>),
    OneOf(Vec<Id>),
    Not(Id),
    /// `if`, `then` and `else`.
    Conditional([Id; 3]),
    /// Applies if the value is an object with this key.
    Dependent(Text, Id),
}

impl Applicator {
    /// The subschemas that are known before there is a value.
    pub(super) fn subschemas(&self) -> &[Id] {
        match self {
            Self::Reference(id) | Self::Not(id) | Self::Dependent(_, id) => core::slice::from_ref(id),
            Self::AllOf(ids) | Self::AnyOf(ids) | Self::OneOf(ids) => ids,
            Self::Conditional(ids) => ids,
            Self::DynamicReference { .. } => &[],
        }
    }
}

/// The least and most that a count may be.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Span {
    pub min: usize,
    pub max: usize,
}

impl Span {
    pub(super) const ANY: Self = Self { min: 0, max: usize::MAX };

    #[inline]
    pub(super) fn holds(self, count: usize) -> bool {
        self.min <= count && count <= self.max
    }
}

impl Default for Span {
    fn default() -> Self {
        Self::ANY
    }
}

#[derive(Clone, Default)]
pub(super) struct ArrayRules {
    pub prefix: Vec<Id>,
    pub rest: Option<Id>,
    pub length: Span,
    pub unique: bool,
    pub contains: Option<(Id, Span)>,
    pub unevaluated: Option<Id>,
}

impl ArrayRules {
    #[inline]
    pub(super) fn item(&self, index: usize) -> Option<Id> {
        self.prefix.get(index).copied().or(self.rest)
    }
}

#[derive(Clone, Default)]
pub(super) struct ObjectRules {
    pub properties: Names<Property>,
    pub required_count: usize,
    /// Each regex's place in the program, and its schema.
    pub patterns: Vec<(usize, Id)>,
    pub additional: Option<Id>,
    pub keys: Option<Id>,
    pub size: Span,
    /// A key, and those that must come with it.
    pub companions: Vec<(Text, Vec<Text>)>,
    pub unevaluated: Option<Id>,
}

impl ObjectRules {
    fn allows_all(&self) -> bool {
        let Self { properties, required_count: _, patterns, additional, keys, size, companions, unevaluated } =
            self;
        (properties.len(), patterns.len(), companions.len(), *size) == (0, 0, 0, Span::ANY)
            && [additional, keys, unevaluated].iter().all(|schema| schema.is_none_or(|id| id == ANY))
    }
}

/// A key that `properties` or `required` names.
#[derive(Clone, Copy, Default)]
pub(super) struct Property {
    pub schema: Option<Id>,
    pub required: bool,
}

/// A set of JSON types.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Types(pub u8);

impl Types {
    pub(super) const NONE: Self = Self(0);
    pub(super) const STRING: Self = Self(1);
    pub(super) const INTEGER: Self = Self(1 << 1);
    pub(super) const FRACTION: Self = Self(1 << 2);
    pub(super) const NUMBER: Self = Self(Self::INTEGER.0 | Self::FRACTION.0);
    pub(super) const BOOLEAN: Self = Self(1 << 3);
    pub(super) const ARRAY: Self = Self(1 << 4);
    pub(super) const OBJECT: Self = Self(1 << 5);
    pub(super) const NULL: Self = Self(1 << 6);
    pub(super) const ALL: Self = Self((1 << 7) - 1);

    const NAMED: [(Self, &str, &str); 7] = [
        (Self::STRING, "string", "a string"),
        (Self::NUMBER, "number", "a number"),
        (Self::INTEGER, "integer", "an integer"),
        (Self::BOOLEAN, "boolean", "true or false"),
        (Self::ARRAY, "array", "an array"),
        (Self::OBJECT, "object", "an object"),
        (Self::NULL, "null", "null"),
    ];

    pub(super) fn named(name: &str) -> Option<Self> {
        Self::NAMED.iter().find(|entry| entry.1 == name).map(|entry| entry.0)
    }

    /// The type of `value`, where any number is [`NUMBER`](Self::NUMBER).
    #[inline]
    pub(super) fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::NULL,
            Value::Bool(_) => Self::BOOLEAN,
            Value::Number(_) => Self::NUMBER,
            Value::String(_) => Self::STRING,
            Value::Array(_) => Self::ARRAY,
            Value::Object(_) => Self::OBJECT,
        }
    }

    #[inline]
    pub(super) fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Such as "a string or null".
    pub(super) fn phrase(mut self) -> String {
        let mut phrase = String::new();
        for (types, _, words) in Self::NAMED {
            if self.0 & types.0 == types.0 {
                self.0 &= !types.0;
                if !phrase.is_empty() {
                    phrase += if self == Self::NONE { " or " } else { ", " };
                }
                phrase += words;
            }
        }
        if phrase.is_empty() { "no value here".into() } else { phrase }
    }
}

impl Default for Types {
    fn default() -> Self {
        Self::ALL
    }
}
