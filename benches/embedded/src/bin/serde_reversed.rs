#![no_std]
#![no_main]

embedded_bench::program!(reversed serde);
