//! Building text during const evaluation.
//!
//! Text is made in two passes through one writer: into an empty buffer to measure it, then into an array of
//! that size. Const evaluation is this library's build-time cost, and each call in it is dear, so fragments
//! are long and nothing is called per byte.

mod case;
mod literal;
mod text;
pub(crate) mod unchecked;

pub use case::Case;
pub(crate) use case::unraw;
pub use literal::{Literal, Scalar};
pub use text::Text;
pub(crate) use text::{equal, fail};
pub(crate) use unchecked::Link;

/// The `&'static str` that a block writes to a [`Text`]. It cannot use generic parameters.
///
/// ```
/// const LINE: &str = toolschema::const_text!(|text| {
///     text.push("{\"retries\":").count(3).push(",\"note\":").string("a \"b\"").push("}");
/// });
/// assert_eq!(LINE, r#"{"retries":3,"note":"a \"b\""}"#);
/// ```
#[macro_export]
macro_rules! const_text {
    (|$text:ident| $write:expr) => {{
        #[inline]
        const fn __toolschema_write($text: &mut $crate::constant::Text<'_>) {
            $write;
        }
        const __TOOLSCHEMA_LEN: ::core::primitive::usize = {
            let mut __text = $crate::constant::Text::new(&mut []);
            __toolschema_write(&mut __text);
            __text.written()
        };
        const __TOOLSCHEMA_BYTES: &[::core::primitive::u8] = &{
            let mut __bytes = [0; __TOOLSCHEMA_LEN];
            __toolschema_write(&mut $crate::constant::Text::new(&mut __bytes));
            __bytes
        };
        const { $crate::__private::as_text(__TOOLSCHEMA_BYTES) }
    }};
}

/// Joins constant strings, where `concat!` takes only literals.
///
/// ```
/// use toolschema::{Schema, concat_str};
///
/// const PROMPT: &str = concat_str!("Reply with JSON that fits ", bool::SCHEMA, ".");
/// assert_eq!(PROMPT, r#"Reply with JSON that fits {"type":"boolean"}."#);
/// ```
#[macro_export]
macro_rules! concat_str {
    ($($part:expr),* $(,)?) => {
        $crate::const_text!(|__text| { $(__text.push($part);)* })
    };
}

/// The bytes that a [`Text`] filled.
#[doc(hidden)]
#[inline]
pub const fn as_text(bytes: &[u8]) -> &str {
    match core::str::from_utf8(bytes) {
        Ok(text) => text,
        Err(_) => panic!("the text is not UTF-8"),
    }
}
