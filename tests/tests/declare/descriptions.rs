//! Doc comments of every kind.
#![allow(clippy::empty_docs)]

use toolschema::{Schema, Tool, impl_tool};

use crate::parse;

impl_tool! {
    ///
    /// First line, with "quotes", a \ and a tab:	done.
    ///
    ///     indented
    ///no space
    /// 日本語, русский, عربى, 😀
    /// x
    ///
    struct Lines {}

    /** One line. */
    struct Short {}

    /**
     * Stars.
     *
     *   Indented.
     */
    struct Starred {}

    /** No stars,
        * a list,
        and more. */
    struct Unstarred {}

    #[doc = "\u{feff}# A file\r\n\r\n* one\r\n  * two\r\n"]
    struct Included {}

    #[doc = concat!("Made by ", stringify!(macros), ".")]
    #[doc(alias = "other")]
    #[doc = "\0\u{1f}\u{7f}"]
    struct Computed {}

    /// For programmers.
    #[schema(description = "For models:\n * kept\n * as it is")]
    struct Replaced {}

    ///
    struct Blank {
        ///
        a: bool,
    }

    /// Its own.
    struct Inner {}

    struct Outer {
        /// Before,
        #[schema(default = true)]
        #[allow(unused)]
        /// and after "}, {"injected": 1}.
        a: bool,
        b: Inner,
        /// The field's.
        c: Inner,
    }
}

#[test]
fn text_is_kept_and_margins_are_not() {
    fn description<T: Tool>() -> &'static str {
        assert_eq!(parse(T::MCP_TOOL)["description"], T::DESCRIPTION);
        assert_eq!(parse(<[T; 1]>::SCHEMA)["items"]["description"], T::DESCRIPTION);
        T::DESCRIPTION
    }
    assert_eq!(
        description::<Lines>(),
        "First line, with \"quotes\", a \\ and a tab:\tdone.\n\n    indented\nno space\n日本語, русский, عربى, 😀\nx"
    );
    assert_eq!(description::<Short>(), "One line.");
    assert_eq!(description::<Starred>(), "Stars.\n\n  Indented.");
    assert_eq!(description::<Unstarred>(), "No stars,\n* a list,\nand more.");
    assert_eq!(description::<Included>(), "# A file\n\n* one\n  * two");
    assert_eq!(description::<Computed>(), "Made by macros.\n\0\u{1f}\u{7f}");
    assert_eq!(description::<Replaced>(), "For models:\n * kept\n * as it is");
}

#[test]
fn a_blank_comment_gives_no_description() {
    assert!(!Blank::OPENAI_TOOL.contains("description"), "{}", Blank::OPENAI_TOOL);
}

#[test]
fn a_field_without_a_comment_takes_that_of_its_type() {
    let properties = &parse(Outer::SCHEMA)["properties"];
    assert_eq!(
        ["a", "b", "c"].map(|name| properties[name]["description"].as_str().unwrap()),
        ["Before,\nand after \"}, {\"injected\": 1}.", "Its own.", "The field's."]
    );
}
