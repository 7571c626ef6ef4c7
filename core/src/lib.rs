//! Const JSON Schemas for LLM tools.
#![no_std]

pub mod format;
pub mod pattern;
