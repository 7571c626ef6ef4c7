//! The alloc layer of toolschema.
#![no_std]
