//! Prints the strict tools of the gallery, one to a line after the provider's name, for the providers' own SDKs to judge.

#[allow(dead_code)]
#[macro_use]
#[path = "../tests/declare/gallery.rs"]
mod gallery;

use toolschema::Tool;

fn openai<T: Tool>() {
    println!("openai {}", T::OPENAI_STRICT_TOOL);
}

fn anthropic<T: Tool>() {
    println!("anthropic {}", T::ANTHROPIC_STRICT_TOOL);
}

fn main() {
    for_each!(openai_strict, openai);
    for_each!(anthropic_strict, anthropic);
}
