//! All the `unsafe` in the library. It runs during const evaluation, where the compiler itself checks every
//! access, and none of it sees input.
#![allow(unsafe_code)]

use core::mem::MaybeUninit;

use super::{Literal, Scalar, literal::Kind};

/// A reference that the compiler does not follow when it validates a constant. Following it from a recursive
/// type's shape would be a cycle error.
pub(crate) struct Link<T: 'static>(MaybeUninit<&'static T>);

impl<T> Link<T> {
    #[inline]
    pub const fn new(target: &'static T) -> Self {
        Self(MaybeUninit::new(target))
    }

    #[inline]
    pub const fn get(&self) -> &'static T {
        // SAFETY: `new` is the only constructor.
        unsafe { *(&raw const self.0 as *const &'static T) }
    }
}

impl<T> Clone for Link<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Link<T> {}

/// Copies `len` bytes to `to[at..]` if they fit, and returns `at + len`. One raw copy takes the interpreter a
/// third of the time of the safe forms.
#[inline]
pub(crate) const fn copy(to: &mut [u8], capacity: usize, at: usize, from: &[u8], len: usize) -> usize {
    let end = at + len;
    if end <= capacity && len > 0 {
        let (_, _) = (to[end - 1], from[len - 1]);
        // SAFETY: the line above checked both ranges, and a shared and a unique slice cannot overlap.
        unsafe { core::ptr::copy_nonoverlapping(from as *const [u8] as *const u8, &raw mut to[at], len) }
    }
    end
}

/// [`copy`] for an array that is not empty, with no further call at all.
pub(super) const fn store<const N: usize>(
    to: &mut [u8],
    capacity: usize,
    at: usize,
    from: &[u8; N],
) -> usize {
    let end = at + N;
    if end <= capacity {
        let _last = to[end - 1];
        // SAFETY: the line above checked the range, and an array of bytes has no alignment.
        unsafe { *(&raw mut to[at] as *mut [u8; N]) = *from }
    }
    end
}

/// Skips the byte-by-byte UTF-8 check of rendered text.
#[inline]
pub(crate) const fn rendered(bytes: &[u8]) -> &str {
    // SAFETY: the ladder passes only the whole output of a `Text`, which writes only whole strings.
    unsafe { core::str::from_utf8_unchecked(bytes) }
}

/// Sixteen bytes at any address, as one number: the interpreter tests them all for the price of one.
#[derive(Clone, Copy)]
#[repr(C, packed)]
pub(super) struct Block(pub u128);

/// The whole blocks at the front of `bytes`.
#[inline]
pub(super) const fn blocks(bytes: &[u8], len: usize) -> &[Block] {
    if len > 0 {
        let _ = &bytes[len - 1];
    }
    // SAFETY: `len` was checked above, and `Block` has no alignment and no invalid values.
    unsafe { &*core::ptr::slice_from_raw_parts(bytes as *const [u8] as *const Block, len / 16) }
}

/// Reads a number, bool or string of any type. A const fn cannot call a trait's method to do so.
pub(super) const fn read<T: Scalar>(value: &T) -> Literal {
    let value = value as *const T;
    // SAFETY: `Scalar` is sealed, and each implementation's `KIND` and size are those of the type read.
    unsafe {
        let (negative, magnitude) = match (T::KIND, size_of::<T>()) {
            (Kind::Bool, _) => return Literal::Bool(*(value as *const bool)),
            (Kind::Char, _) => return Literal::Char(*(value as *const char)),
            (Kind::Text, _) => return Literal::Text(*(value as *const &'static str)),
            (Kind::Float, 4) => return Literal::F32(*(value as *const f32)),
            (Kind::Float, _) => return Literal::F64(*(value as *const f64)),
            (kind, size) => {
                let bits = match size {
                    1 => *(value as *const u8) as u128,
                    2 => *(value as *const u16) as u128,
                    4 => *(value as *const u32) as u128,
                    8 => *(value as *const u64) as u128,
                    _ => *(value as *const u128),
                };
                let negative = matches!(kind, Kind::Signed) && bits >> (8 * size - 1) == 1;
                (negative, if negative { (!bits & u128::MAX >> (128 - 8 * size)) + 1 } else { bits })
            }
        };
        Literal::Integer(negative, magnitude)
    }
}
