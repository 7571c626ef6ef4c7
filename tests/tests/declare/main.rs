//! Declarations, and all that is generated from them.

#[allow(dead_code)]
mod gallery;
mod toolbox;
