//! What the two firmwares share: the device's tools and the board that they run on.
#![no_std]

pub mod board;
pub mod tools;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {
        core::hint::spin_loop();
    }
}
