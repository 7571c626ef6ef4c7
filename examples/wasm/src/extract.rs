//! The alloc layer in the same module.

extern crate alloc;

use alloc::string::ToString;

use crate::tools::SplitBill;
use crate::{reply, serve};

#[global_allocator]
static ALLOCATOR: dlmalloc::GlobalDlmalloc = dlmalloc::GlobalDlmalloc;

/// Finds a bill in a model's reply, and gives it as strict JSON.
#[unsafe(no_mangle)]
extern "C" fn extract(reply_len: usize) -> isize {
    serve(reply_len, 0, |text, _, _, output| {
        let json = toolschema_ext::extract::<SplitBill>(text)
            .map_err(|error| error.to_string())
            .and_then(|bill| toolschema::to_string(&bill.value).map_err(|error| error.to_string()));
        reply(json.as_deref().map_err(|error| error.as_str()), output)
    })
}
