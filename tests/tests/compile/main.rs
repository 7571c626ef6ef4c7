//! Tests that run the compiler on source which they write.

mod footprint;
mod large_items;
mod mistakes;
mod real_tools;

/// `count` copies of `template`, each with its index for `$`.
fn repeat(count: usize, template: &str) -> String {
    (0..count).map(|index| template.replace('$', &index.to_string()) + "\n").collect()
}
