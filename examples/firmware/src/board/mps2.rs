//! Arm's MPS2.

pub use cortex_m_rt::entry;

const DATA: *mut u32 = 0x4000_4000 as _;
const STATE: *mut u32 = 0x4000_4004 as _;
const CONTROL: *mut u32 = 0x4000_4008 as _;
const DIVIDER: *mut u32 = 0x4000_4010 as _;
const TICK_CONTROL: *mut u32 = 0xe000_e010_usize as _;
const TICK_RELOAD: *mut u32 = 0xe000_e014_usize as _;

const TX_FULL: u32 = 1;
const RX_FULL: u32 = 2;

// Embassy needs the critical section that this crate provides.
use cortex_m as _;

unsafe extern "C" {
    fn DefaultHandler();
}

/// The board's 32 interrupts, as a device crate would list them. Without this, `cortex-m-rt` makes room for 240.
#[unsafe(link_section = ".vector_table.interrupts")]
#[unsafe(no_mangle)]
static __INTERRUPTS: [unsafe extern "C" fn(); 32] = [DefaultHandler; 32];

/// Turns the UART on, and SysTick, without which QEMU is slow to notice input.
pub fn init() {
    for &(register, value) in &[(DIVIDER, 16), (CONTROL, 0b11), (TICK_RELOAD, 25_000), (TICK_CONTROL, 0b101)]
    {
        // SAFETY: these are the board's registers, and nothing else uses them.
        unsafe { register.write_volatile(value) }
    }
}

/// The byte that has arrived, if any.
pub fn try_read() -> Option<u8> {
    // SAFETY: as in `init`.
    unsafe { (STATE.read_volatile() & RX_FULL != 0).then(|| DATA.read_volatile() as u8) }
}

/// Sends a byte unless the UART is busy.
pub fn try_write(byte: u8) -> bool {
    // SAFETY: as in `init`.
    unsafe { (STATE.read_volatile() & TX_FULL == 0).then(|| DATA.write_volatile(byte.into())).is_some() }
}
