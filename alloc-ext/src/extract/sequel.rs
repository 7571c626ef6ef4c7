//! Tells a value that was closed too early from one that prose follows.

use super::mend::{Mender, closing_quote};

/// Where a value goes on after its closing bracket, if it does. `ahead` stands just past that bracket.
pub(super) fn sequel(ahead: &mut Mender<'_>, is_array: bool) -> Option<usize> {
    let mut after_comma = false;
    loop {
        ahead.blanks();
        if ahead.eat(b',') {
            after_comma = true;
        } else if !ahead.eat(b'}') && !ahead.eat(b']') {
            break;
        }
    }
    let (start, first) = (ahead.at, ahead.rest().chars().next()?);
    let is_quoted = closing_quote(first).is_some();
    let goes_on = if is_array && after_comma && ahead.scalar().is_ok() {
        ahead.blanks();
        if ahead.eat(b':') { is_quoted } else { more_items(ahead) }
    } else if ahead.at == start && (is_quoted || first.is_alphabetic() || first == '_') {
        ahead.key().is_ok() && (is_quoted || more_members(ahead, after_comma))
    } else {
        false
    };
    goes_on.then_some(start)
}

/// Whether scalars lead up to a closing bracket.
fn more_items(ahead: &mut Mender<'_>) -> bool {
    while ahead.eat(b',') {
        ahead.blanks();
        if ahead.scalar().is_err() {
            break;
        }
        ahead.blanks();
    }
    ahead.eat(b']')
}

/// Whether the word and colon just read were a key. Prose has such words too, as in `Note:`.
fn more_members(ahead: &mut Mender<'_>, after_comma: bool) -> bool {
    while ahead.value().is_ok() {
        ahead.blanks();
        if ahead.eat(b'}') || (after_comma && matches!(ahead.peek(), None | Some(b','))) {
            return true;
        }
        if !ahead.eat(b',') {
            break;
        }
        ahead.blanks();
        if ahead.eat(b'}') {
            return true;
        }
        if ahead.key().is_err() {
            break;
        }
    }
    false
}
