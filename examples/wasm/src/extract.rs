//! The alloc layer in the same module.

use crate::tools::SplitBill;
use crate::{reply, serve};

#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

/// Finds a bill in a model's reply, and gives it as strict JSON.
#[unsafe(no_mangle)]
extern "C" fn extract(reply_len: usize) -> isize {
    serve(reply_len, 0, |text, _, _, output| match toolschema_ext::extract::<SplitBill>(text) {
        Ok(bill) => match toolschema::to_string(&bill.value) {
            Ok(json) => reply(&json, false, output),
            Err(error) => reply(&error, true, output),
        },
        Err(error) => reply(&error, true, output),
    })
}
