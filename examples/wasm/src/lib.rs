//! Tools in a WebAssembly module that imports nothing.
//!
//! The host writes a tool's name and then its arguments at [`input`], calls an export with their lengths, and
//! reads the text at [`output`]. An export returns that text's length, negated if the text describes an error.
#![no_std]

#[cfg(feature = "extract")]
mod extract;
mod tools;

use toolschema::{Call, Toolbox};

use self::tools::Tools;

const CAPACITY: usize = 16 * 1024;

struct Buffers {
    input: [u8; CAPACITY],
    scratch: [u8; CAPACITY],
    output: [u8; CAPACITY],
}

static mut BUFFERS: Buffers = Buffers { input: [0; CAPACITY], scratch: [0; CAPACITY], output: [0; CAPACITY] };

/// The size of the input.
#[unsafe(no_mangle)]
extern "C" fn capacity() -> usize {
    CAPACITY
}

#[unsafe(no_mangle)]
extern "C" fn input() -> *mut u8 {
    // SAFETY: this only takes an address.
    unsafe { (&raw mut BUFFERS.input).cast() }
}

#[unsafe(no_mangle)]
extern "C" fn output() -> *const u8 {
    // SAFETY: this only takes an address.
    unsafe { (&raw const BUFFERS.output).cast() }
}

/// The tools, as OpenAI's API takes them.
#[unsafe(no_mangle)]
extern "C" fn list() -> isize {
    serve(0, 0, |_, _, _, output| reply(Ok(Tools::OPENAI_TOOLS), output))
}

/// Checks arguments without running the tool.
#[unsafe(no_mangle)]
extern "C" fn check(name_len: usize, arguments_len: usize) -> isize {
    dispatch(name_len, arguments_len, false)
}

/// Checks arguments and runs the tool.
#[unsafe(no_mangle)]
extern "C" fn call(name_len: usize, arguments_len: usize) -> isize {
    dispatch(name_len, arguments_len, true)
}

fn dispatch(name_len: usize, arguments_len: usize, run: bool) -> isize {
    serve(name_len, arguments_len, |name, arguments, scratch, output| {
        let call = Call::new_in(name, arguments, scratch, output);
        let outcome = Tools::call((), if run { call } else { call.dry_run() });
        signed(outcome.text().len(), outcome.is_error())
    })
}

/// Lends `answer` the two texts of the input, the scratch buffer and the output.
fn serve(
    first_len: usize,
    second_len: usize,
    answer: impl Fn(&str, &str, &mut [u8], &mut [u8]) -> isize,
) -> isize {
    let buffers = &raw mut BUFFERS;
    // SAFETY: the module has one thread and no imports, so no other export runs while this one does.
    let Buffers { input, scratch, output } = unsafe { &mut *buffers };
    let texts = input.split_at_checked(first_len).and_then(|(first, rest)| {
        Some((str::from_utf8(first).ok()?, str::from_utf8(rest.get(..second_len)?).ok()?))
    });
    match texts {
        Some((first, second)) => answer(first, second, scratch, output),
        None => reply(Err("the input is too long or is not UTF-8"), output),
    }
}

fn reply(result: Result<&str, &str>, output: &mut [u8]) -> isize {
    let (Ok(text) | Err(text)) = result;
    let Some(place) = output.get_mut(..text.len()) else {
        return reply(Err("the output is too long"), output);
    };
    place.copy_from_slice(text.as_bytes());
    signed(text.len(), result.is_err())
}

fn signed(len: usize, is_error: bool) -> isize {
    if is_error { -(len as isize) } else { len as isize }
}

#[panic_handler]
fn trap(_: &core::panic::PanicInfo<'_>) -> ! {
    core::arch::wasm32::unreachable()
}
