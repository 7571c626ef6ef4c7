//! The module's tools.

use toolschema::{Decimal, impl_tool, toolbox};

impl_tool! {
    /// Splits a bill evenly.
    pub struct SplitBill {
        #[schema(min = 0, max = 1_000_000)]
        pub total: Decimal<2>,
        #[schema(min = 1, max = 50)]
        pub people: u8,
    }

    struct Shares {
        each: Decimal<2>,
        left_over: Decimal<2>,
    }

    /// Counts the words or lines of a text.
    pub struct Count<'a> {
        text: &'a str,
        #[schema(default = "words")]
        unit: Unit,
    }

    #[schema(rename_all = "lowercase")]
    enum Unit { Words, Lines }
}

fn split_bill(SplitBill { total, people }: SplitBill) -> Shares {
    let each = Decimal::from_units(total.units() / i64::from(people.max(1)));
    Shares { each, left_over: total - each * people.into() }
}

fn count(Count { text, unit }: Count<'_>) -> usize {
    match unit {
        Unit::Words => text.split_ascii_whitespace().count(),
        Unit::Lines => text.lines().count(),
    }
}

toolbox! { pub struct Tools { split_bill, count } }
