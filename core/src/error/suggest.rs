//! Finds the name that a misspelt one was meant to be.

use super::Names;

const LONGEST: usize = 63;

/// The name nearest to `given`, if about a third of its letters or fewer must change.
pub(super) fn closest<'a>(given: &str, names: &'a dyn Names) -> Option<&'a str> {
    (0..)
        .map_while(|index| names.name(index))
        .filter(|name| given.len().max(name.len()) <= LONGEST)
        .map(|name| (distance(given.as_bytes(), name.as_bytes()), name))
        .filter(|(distance, name)| usize::from(*distance) <= (name.len() + 1) / 3)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, name)| name)
}

/// Levenshtein distance, ignoring ASCII case.
fn distance(a: &[u8], b: &[u8]) -> u8 {
    let mut row: [u8; LONGEST + 1] = core::array::from_fn(|i| i as u8);
    for from in a {
        let mut diagonal = row[0];
        row[0] += 1;
        for (j, to) in b.iter().enumerate() {
            let replaced = diagonal + u8::from(!from.eq_ignore_ascii_case(to));
            diagonal = row[j + 1];
            row[j + 1] = replaced.min(row[j] + 1).min(diagonal + 1);
        }
    }
    row[b.len()]
}
