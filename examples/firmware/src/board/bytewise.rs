//! Copying and zeroing a byte at a time, as the small C libraries do. Rust's own routines are built for speed whatever
//! the profile says, and take over a kilobyte. Leave this module out if you move large blocks in a hurry.
//!
//! The writes are volatile so that the compiler does not turn the loops back into calls to these functions.

macro_rules! routines {
    ($($copy:ident $clear:ident)*) => {$(
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $copy(to: *mut u8, from: *const u8, len: usize) {
            // SAFETY: the compiler passes two blocks of `len` bytes that do not overlap.
            (0..len).for_each(|at| unsafe { to.add(at).write_volatile(from.add(at).read()) });
        }

        #[unsafe(no_mangle)]
        unsafe extern "C" fn $clear(to: *mut u8, len: usize) {
            // SAFETY: the compiler passes a block of `len` bytes.
            (0..len).for_each(|at| unsafe { to.add(at).write_volatile(0) });
        }
    )*};
}

routines!(__aeabi_memcpy __aeabi_memclr __aeabi_memcpy4 __aeabi_memclr4 __aeabi_memcpy8 __aeabi_memclr8);
