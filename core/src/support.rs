//! Macros for this crate's own code.

/// `?` for const fns.
macro_rules! tri {
    ($result:expr) => {
        match $result {
            Ok(value) => value,
            Err(error) => return Err(error),
        }
    };
}

/// Functions on the fast path: always inlined in optimised builds for hosts, but not where that would cost
/// debug build time or flash.
macro_rules! hot {
    ($($function:item)*) => {$(
        #[cfg_attr(not(any(debug_assertions, target_os = "none", target_os = "unknown")), inline(always))]
        #[cfg_attr(any(debug_assertions, target_os = "none", target_os = "unknown"), inline)]
        $function
    )*};
}

/// As `hot!`, for functions with many callers, of which a device keeps one copy.
macro_rules! shared {
    ($($function:item)*) => {$(
        #[cfg_attr(not(any(debug_assertions, target_os = "none", target_os = "unknown")), inline(always))]
        #[cfg_attr(all(debug_assertions, not(any(target_os = "none", target_os = "unknown"))), inline)]
        #[cfg_attr(any(target_os = "none", target_os = "unknown"), inline(never))]
        $function
    )*};
}

/// Slow paths that hosts keep out of their only caller, so that it need save no registers. Devices merge the two.
macro_rules! apart {
    ($($function:item)*) => {$(
        #[cfg_attr(not(any(target_os = "none", target_os = "unknown")), inline(never))]
        #[cfg_attr(any(target_os = "none", target_os = "unknown"), inline(always))]
        $function
    )*};
}
