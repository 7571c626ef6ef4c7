//! QEMU's RISC-V `virt`, which has a 16550.

pub use riscv_rt::entry;

const DATA: *mut u8 = 0x1000_0000 as _;
const STATUS: *mut u8 = 0x1000_0005 as _;

const RX_READY: u8 = 0x01;
const TX_EMPTY: u8 = 0x20;

/// The UART is on from reset.
pub fn init() {}

/// The byte that has arrived, if any.
pub fn try_read() -> Option<u8> {
    // SAFETY: these are the board's registers, and nothing else uses them.
    unsafe { (STATUS.read_volatile() & RX_READY != 0).then(|| DATA.read_volatile()) }
}

/// Sends a byte unless the UART is busy.
pub fn try_write(byte: u8) -> bool {
    // SAFETY: as in `try_read`.
    unsafe { (STATUS.read_volatile() & TX_EMPTY != 0).then(|| DATA.write_volatile(byte)).is_some() }
}
