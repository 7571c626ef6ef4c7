//! The frame that every measured program shares. Run `./measure`.
#![no_std]

pub mod tools;

use core::hint::black_box;

const TIMER_CONTROL: *mut u32 = 0x4000_0000 as _;
const TIMER_VALUE: *mut u32 = 0x4000_0004 as _;
const TIMER_RELOAD: *mut u32 = 0x4000_0008 as _;

/// Under `-icount shift=0` an instruction takes 1 ns and the timer ticks every 40, so over this many rounds the
/// ticks are the instructions of one.
const ROUNDS: u32 = 40;

/// Runs `work` on every call, and ends QEMU after printing the mean instructions for one in hexadecimal.
/// The exit status is 1 if `work` ever returns `false`.
#[inline(never)]
pub fn measure(calls: &[&str], work: fn(usize, &str) -> bool) -> ! {
    // SAFETY: these are the board's registers, and nothing else uses them.
    let ticks = || unsafe { TIMER_VALUE.read_volatile() };
    for (register, value) in [(TIMER_RELOAD, u32::MAX), (TIMER_VALUE, u32::MAX), (TIMER_CONTROL, 1)] {
        // SAFETY: as above.
        unsafe { register.write_volatile(value) }
    }
    let (calls, work, start, mut passed) = (black_box(calls), black_box(work), ticks(), true);
    for _ in 0..ROUNDS {
        passed &= calls.iter().enumerate().all(|(index, call)| work(index, call));
    }
    let instructions = (start - ticks()).checked_div(calls.len() as u32).unwrap_or(0);
    for shift in (0..8).rev() {
        semihost(WRITE_CHARACTER, &[b"0123456789abcdef"[(instructions >> (4 * shift)) as usize % 16].into()]);
    }
    exit(u32::from(!passed))
}

/// Whether there is a value, all of which must then have been computed.
pub fn keep<T, E>(result: Result<T, E>) -> bool {
    black_box(&result).is_ok()
}

/// Defines a program that decodes one tool's call, or those of all eight, with `$decode`.
#[macro_export]
macro_rules! program {
    (one $decode:ident) => {
        $crate::program!($decode: 0 Water WATER);
    };
    (reversed $decode:ident) => {
        $crate::program!($decode: 0 Water REVERSED);
    };
    (schema $decode:ident) => {
        $crate::program!($decode: 0 Water SCHEMA);
    };
    (eight $decode:ident) => {
        $crate::program!($decode: 0 Water WATER, 1 Light LIGHT, 2 Vent VENT, 3 Heat HEAT, 4 Alarm ALARM, 5 Log LOG, 6 Move MOVE, 7 Sample SAMPLE);
    };
    ($decode:ident: $($index:literal $tool:ident $call:ident),*) => {
        #[cortex_m_rt::entry]
        fn main() -> ! {
            $crate::measure(&[$($crate::tools::$call),*], |index, call| match index {
                $($index => $crate::$decode::<$crate::tools::$tool>(call),)*
                _ => false,
            })
        }
    };
}

/// The baseline.
pub fn nothing<T>(call: &str) -> bool {
    !call.is_empty()
}

/// serde-json-core at its smallest, which leaves escapes undecoded.
pub fn serde<T: serde::de::DeserializeOwned>(call: &str) -> bool {
    keep(serde_json_core::from_str::<T>(call))
}

/// Every check, and the kind of the first problem.
pub fn silent<T: toolschema::DecodeOwned>(call: &str) -> bool {
    keep(toolschema::Options::STRICT.decode_silently::<T>(call, &mut []))
}

/// Coercions, and every problem in words with its path.
pub fn worded<T: toolschema::DecodeOwned>(call: &str) -> bool {
    struct Words;
    impl core::fmt::Write for Words {
        fn write_str(&mut self, text: &str) -> core::fmt::Result {
            black_box(text);
            Ok(())
        }
    }
    impl toolschema::Report for Words {
        fn problem(&mut self, problem: &toolschema::error::Problem<'_>) {
            _ = core::fmt::write(self, format_args!("{problem}"));
        }
    }
    keep(toolschema::Options::LENIENT.decode::<T>(call, &mut [], &mut Words))
}

const WRITE_CHARACTER: u32 = 0x03;
const EXIT: u32 = 0x20;

fn semihost(operation: u32, arguments: &[u32]) {
    // SAFETY: QEMU only reads the arguments.
    unsafe { core::arch::asm!("bkpt 0xab", inout("r0") operation => _, in("r1") arguments.as_ptr()) }
}

fn exit(status: u32) -> ! {
    const APPLICATION_EXIT: u32 = 0x20026;
    loop {
        semihost(EXIT, &[APPLICATION_EXIT, status]);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    exit(101)
}
