//! The module's tools.

use toolschema::{impl_tool, toolbox};

impl_tool! {
    /// Splits a bill evenly.
    pub struct SplitBill {
        cents: u32,
        #[schema(min = 1, max = 50)]
        people: u8,
    }

    struct Shares {
        each: u32,
        left_over: u32,
    }

    /// Counts the lines or bytes of a text.
    struct Count<'a> {
        text: &'a str,
        #[schema(default = "lines")]
        unit: Unit,
    }

    #[schema(rename_all = "lowercase")]
    enum Unit { Lines, Bytes }
}

fn split_bill(SplitBill { cents, people }: SplitBill) -> Shares {
    let people = u32::from(people.max(1));
    Shares { each: cents / people, left_over: cents % people }
}

fn count(Count { text, unit }: Count<'_>) -> usize {
    match unit {
        Unit::Lines => 1 + text.bytes().filter(|&byte| byte == b'\n').count(),
        Unit::Bytes => text.len(),
    }
}

toolbox! { pub struct Tools { split_bill, count } }
