//! Finds a repeated key or item without a heap.

use super::{Digest, RawJson, Reader, Token};

/// Fingerprints held on the stack at once. Longer sequences are read once for each batch.
const BATCH: usize = if crate::SMALL { 16 } else { 128 };

/// Feeds each fingerprint of a sequence to its argument, as often as it is called.
pub(crate) type Sequence<'a> = &'a mut dyn FnMut(&mut dyn FnMut(Digest));

/// The work allowed ran out.
pub(crate) struct Exhausted;

/// The index of an entry that equals an earlier one. Each pass takes `cost` from `budget`.
#[inline]
pub(crate) fn find_repeat(
    sequence: Sequence<'_>,
    cost: usize,
    budget: &mut usize,
) -> Result<Option<usize>, Exhausted> {
    let (mut batch, mut start) = ([0; BATCH], 0);
    loop {
        *budget = budget.checked_sub(cost).ok_or(Exhausted)?;
        let (mut count, mut repeat) = (0usize, None);
        sequence(&mut |Digest(digest)| {
            if let (None, Some(offset)) = (repeat, count.checked_sub(start)) {
                if batch.iter().take(offset).any(|&earlier| earlier == digest) {
                    repeat = Some(count);
                }
                if let Some(place) = batch.get_mut(offset) {
                    *place = digest;
                }
            }
            count += 1;
        });
        start += BATCH;
        if repeat.is_some() || start >= count {
            return Ok(repeat);
        }
        #[cfg(feature = "alloc")]
        if count > 1024 {
            return Ok(find_by_sorting(sequence, count));
        }
    }
}

#[cfg(feature = "alloc")]
#[inline]
fn find_by_sorting(sequence: Sequence<'_>, count: usize) -> Option<usize> {
    let mut digests = alloc::vec::Vec::with_capacity(count);
    sequence(&mut |Digest(digest)| digests.push((digest, digests.len())));
    digests.sort_unstable();
    digests.windows(2).filter(|pair| pair[0].0 == pair[1].0).map(|pair| pair[1].1).min()
}

/// Reads one well-formed value. If some object in it repeats a key, stops just after that key and says so.
#[inline]
pub(crate) fn stop_at_repeated_key(reader: &mut Reader<'_>, budget: &mut usize) -> Result<bool, Exhausted> {
    /// Objects up to this size, the usual ones, are checked as they are read.
    const FEW: usize = if crate::SMALL { 4 } else { 16 };

    reader.peek();
    let start = reader.at;
    let (mut count, mut few) = (0, [0; FEW]);
    let in_object = match reader.token() {
        Ok(Token::Object) => true,
        Ok(Token::Array) => false,
        _ => return Ok(false),
    };
    loop {
        if in_object {
            let Ok(Some(key)) = reader.next_key(count == 0) else { break };
            let Digest(digest) = Digest::of_string(key);
            if few.iter().take(count).any(|&earlier| earlier == digest) {
                return Ok(true);
            }
            few[count.min(FEW - 1)] = digest;
        } else if reader.next_item(count == 0) != Ok(true) {
            break;
        }
        count += 1;
        if stop_at_repeated_key(reader, budget)? {
            return Ok(true);
        }
    }
    if !in_object || count <= FEW {
        return Ok(false);
    }
    let object = RawJson { text: super::scan::slice(reader.text, start, reader.at) };
    let mut keys =
        |take: &mut dyn FnMut(Digest)| object.members().for_each(|(key, _)| take(Digest::of_string(key)));
    let Some(index) = find_repeat(&mut keys, object.text.len(), budget)? else { return Ok(false) };
    reader.at = start + 1;
    for earlier in 0..index {
        _ = (reader.next_key(earlier == 0), reader.skip(super::MAX_DEPTH));
    }
    _ = reader.next_key(false);
    Ok(true)
}
