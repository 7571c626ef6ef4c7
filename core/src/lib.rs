//! Const JSON Schemas for LLM tools.
#![no_std]
