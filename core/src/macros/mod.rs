//! The macros, which only sort tokens and call ordinary functions.
//!
//! `impl_tool!` is a pipeline:
//!
//! 1. `declare.rs` splits items and generics, and lays every item out as lists of entries.
//! 2. `attributes.rs` sorts each entry's attributes, and `declare.rs` emits the item without ours.
//! 3. `options.rs` turns the contents of `#[schema]` and `#[serde]` into a fixed, labelled form.
//! 4. `implement.rs` emits the impls, with `body.rs` for each set of fields and `field.rs` for each field.
//!
//! Fields are handled by sibling calls, never by recursion, so their number needs no `recursion_limit`.

mod attributes;
mod body;
mod declare;
mod field;
mod implement;
mod options;
mod toolbox;

/// Every name that generated code uses, so that none can be shadowed.
pub mod private {
    pub use core::default::Default;
    pub use core::option::Option::{self, None, Some};
    pub use core::primitive::{bool, str, usize};
    pub use core::result::Result::{self, Err, Ok};
    pub use core::{column, compile_error, concat, line, module_path, stringify};

    pub use crate::codec::*;
    pub use crate::constant::{Case, Literal, as_text};
    pub use crate::decode::{Pass, Progress, Slot};
    pub use crate::encode::Members;
    pub use crate::render::Spec;
    pub use crate::shape::verify::verify;
    pub use crate::shape::{About, Check, Definition, Field, Flag, Rule, Shape, Tagging, Variant};
    pub use crate::table::Tables;
    pub use crate::toolbox::handler::*;
    pub use crate::toolbox::parts::*;

    /// Holds the definition where `Self` and generic parameters can be named, which a `static` cannot.
    pub trait Declared {
        /// The type's name and shape.
        const DEFINITION: Definition;
    }
}
