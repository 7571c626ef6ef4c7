//! The README and the manual, so that their Rust snippets run as doctests.

macro_rules! pages {
    ($($name:ident $path:literal)*) => {$(
        #[doc = include_str!(concat!("../../", $path))]
        mod $name {}
    )*};
}

pages! {
    readme "README.md"
    migrating "docs/migrating.md"
    mcp "docs/mcp.md"
    declaring "docs/declaring.md"
    providers "docs/providers.md"
    replies "docs/replies.md"
    validation "docs/validation.md"
    conversations "docs/conversations.md"
    embedded "docs/embedded.md"
}
