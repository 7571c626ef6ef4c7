//! The UART of the boards that QEMU emulates. On real hardware, use your HAL's.

#[cfg(target_arch = "arm")]
mod bytewise;
#[cfg_attr(target_arch = "arm", path = "mps2.rs")]
#[cfg_attr(target_arch = "riscv32", path = "virt.rs")]
mod chip;

pub use chip::{entry, init, try_read, try_write};
