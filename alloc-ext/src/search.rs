//! Finds one of a few bytes in text.

const BLOCK: usize = 32;
const WORD: usize = 8;
const ONES: u64 = u64::from_ne_bytes([1; WORD]);

/// The place of the first byte that is among the `wanted`.
#[inline(always)]
pub(crate) fn position<const N: usize>(bytes: &[u8], wanted: [u8; N]) -> Option<usize> {
    // The lowest mark is exact; a borrow can make false ones above it.
    let in_word = |word: &[u8; WORD]| {
        let differences = wanted.iter().map(|&byte| u64::from_le_bytes(*word) ^ (ONES * u64::from(byte)));
        let marks = differences.fold(0, |marks, bits| marks | bits.wrapping_sub(ONES) & !bits) & (ONES << 7);
        (marks != 0).then(|| marks.trailing_zeros() as usize / 8)
    };
    let (Some(first), Some(last)) = (bytes.first_chunk(), bytes.last_chunk()) else {
        return bytes.iter().position(|byte| wanted.contains(byte));
    };
    if let Some(at) = in_word(first) {
        return Some(at);
    }
    let mut start = WORD;
    // Without an early exit, the test of a block compiles to a few vector instructions.
    while let Some(block) = bytes[start..].first_chunk::<BLOCK>()
        && !wanted.iter().any(|&wanted| block.iter().fold(false, |any, &byte| any | (byte == wanted)))
    {
        start += BLOCK;
    }
    while let Some(word) = bytes[start..].first_chunk() {
        if let Some(at) = in_word(word) {
            return Some(start + at);
        }
        start += WORD;
    }
    in_word(last).map(|at| bytes.len() - WORD + at)
}

#[cfg(test)]
mod tests {
    use super::position;

    #[test]
    fn the_first_wanted_byte_is_found_wherever_it_is() {
        for length in 0..100 {
            for filler in [0, b'_', b'a', 0xe0] {
                let mut bytes = alloc::vec![filler; length];
                assert_eq!(position(&bytes, *b"`<"), None);
                for at in (0..length).rev() {
                    bytes[at] = b"`<"[at % 2];
                    assert_eq!(position(&bytes, *b"`<"), Some(at));
                }
            }
        }
    }
}
