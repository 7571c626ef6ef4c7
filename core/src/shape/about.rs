//! Everything that attributes and doc comments say about a field, variant, type or tool.

use super::Rule;
use crate::constant::{equal, fail};

/// A name, with what its attributes say. Each method matches the `#[schema(..)]` attribute of its name.
#[derive(Clone, Copy)]
pub struct About {
    /// The Rust name, for compile errors.
    pub(crate) ident: &'static str,
    pub(crate) name: &'static str,
    pub(crate) docs: &'static [&'static str],
    pub(crate) title: Option<&'static str>,
    pub(crate) default: Option<&'static str>,
    pub(crate) examples: Option<&'static str>,
    pub(crate) rule: &'static Rule<'static>,
    pub(crate) hints: Hints,
    /// [`Flag`]s from `#[schema]` or the builder, and from `#[serde]`.
    pub(crate) ours: u32,
    pub(crate) serde: u32,
}

/// What a tool tells an MCP client about its effects. An unset hint takes the protocol's cautious default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// It changes nothing.
    pub read_only: Option<bool>,
    /// It may delete or overwrite.
    pub destructive: Option<bool>,
    /// Calling it again changes nothing more.
    pub idempotent: Option<bool>,
    /// It reaches beyond a closed set of things, as a web search does.
    pub open_world: Option<bool>,
}

/// Attributes whose presence is all that a shape records.
#[doc(hidden)]
pub struct Flag;

#[allow(missing_docs)]
impl Flag {
    /// The holder has some `#[serde]` attribute.
    pub const ANY: u32 = 1;
    pub const RENAME: u32 = 1 << 1;
    pub const RENAME_ALL: u32 = 1 << 2;
    pub const TAGGING: u32 = 1 << 3;
    pub const SKIP: u32 = 1 << 4;
    pub const FLATTEN: u32 = 1 << 5;
    pub const TRANSPARENT: u32 = 1 << 6;
    /// Absent means `Default::default()`.
    pub const FALLBACK: u32 = 1 << 7;
    pub const CHECK: u32 = 1 << 8;
    pub const SHARED: u32 = 1 << 9;
    pub const ADAPTER: u32 = 1 << 10;
    pub const SKIP_IF: u32 = 1 << 11;
    /// `#[serde(default = "path")]`, which a macro cannot call.
    pub const DEFAULT_PATH: u32 = 1 << 12;
    /// `#[serde(skip_serializing_if = "path")]`, likewise.
    pub const SKIP_IF_PATH: u32 = 1 << 13;
    pub const ALLOW_EXTRA: u32 = 1 << 14;
    pub const DENY_UNKNOWN: u32 = 1 << 15;
    /// The name was changed by `rename_all`.
    pub const CASED: u32 = 1 << 16;
    pub const CONTENT: u32 = 1 << 17;
    pub const RENAME_ALL_FIELDS: u32 = 1 << 18;
}

impl About {
    /// A name and nothing else.
    #[inline]
    pub const fn new(name: &'static str) -> Self {
        let name = crate::constant::unraw(name);
        let hints = Hints { read_only: None, destructive: None, idempotent: None, open_world: None };
        Self {
            ident: name,
            name,
            docs: &[],
            title: None,
            default: None,
            examples: None,
            rule: Rule::NONE,
            hints,
            ours: 0,
            serde: 0,
        }
    }

    /// The description, a line to an item.
    #[inline]
    pub const fn description(mut self, lines: &'static [&'static str]) -> Self {
        self.docs = lines;
        self
    }

    /// The name on the wire: a key, a variant's string, or a tool's name.
    #[inline]
    pub const fn rename(self, name: &'static str) -> Self {
        self.renamed(name).flag(Flag::RENAME)
    }

    /// A title for people.
    #[inline]
    pub const fn title(mut self, title: &'static str) -> Self {
        self.title = Some(title);
        self
    }

    /// The value of an absent field, as compact JSON.
    #[inline]
    pub const fn default(mut self, json: &'static str) -> Self {
        if let Some(_earlier) = self.default {
            fail(&["`", self.ident, "`: `default` is set twice; keep one"]);
        }
        self.default = Some(json);
        self
    }

    /// Sample values, as a compact JSON array.
    #[inline]
    pub const fn examples(mut self, json: &'static str) -> Self {
        self.examples = Some(json);
        self
    }

    /// The constraints.
    #[inline]
    pub const fn rule(mut self, rule: &'static Rule<'static>) -> Self {
        self.rule = rule;
        self
    }

    /// Emits the type once, under `$defs`.
    #[inline]
    pub const fn shared(self) -> Self {
        self.flag(Flag::SHARED)
    }

    /// Sets [`Hints::read_only`].
    #[inline]
    pub const fn read_only(mut self, hint: bool) -> Self {
        self.hints.read_only = Some(hint);
        self
    }

    /// Sets [`Hints::destructive`].
    #[inline]
    pub const fn destructive(mut self, hint: bool) -> Self {
        self.hints.destructive = Some(hint);
        self
    }

    /// Sets [`Hints::idempotent`].
    #[inline]
    pub const fn idempotent(mut self, hint: bool) -> Self {
        self.hints.idempotent = Some(hint);
        self
    }

    /// Sets [`Hints::open_world`].
    #[inline]
    pub const fn open_world(mut self, hint: bool) -> Self {
        self.hints.open_world = Some(hint);
        self
    }

    #[doc(hidden)]
    #[inline]
    pub const fn flag(mut self, flag: u32) -> Self {
        self.ours |= flag;
        self
    }

    #[doc(hidden)]
    #[inline]
    pub const fn serde_flag(mut self, flag: u32) -> Self {
        self.serde |= flag | Flag::ANY;
        self
    }

    /// The name that `rename_all` gives.
    #[doc(hidden)]
    #[inline]
    pub const fn cased(mut self, name: &'static str) -> Self {
        self.name = name;
        self.flag(Flag::CASED)
    }

    #[doc(hidden)]
    #[inline]
    pub const fn renamed(mut self, name: &'static str) -> Self {
        if self.has(Flag::RENAME) && !equal(self.name, name) {
            fail(&[
                "`",
                self.ident,
                "` is renamed both \"",
                self.name,
                "\" and \"",
                name,
                "\"; keep one `rename`",
            ]);
        }
        self.name = name;
        self
    }

    #[inline]
    pub(crate) const fn has(&self, flag: u32) -> bool {
        (self.ours | self.serde) & flag != 0
    }
}
