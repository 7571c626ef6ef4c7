//! String formats and patterns.

mod formats;
mod patterns;
