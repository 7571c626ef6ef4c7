//! The macros in the least helpful crate: no prelude, common names taken, and every lint denied.
//! `renamed` is either of the two libraries.
#![no_implicit_prelude]
#![forbid(unsafe_code)]
#![deny(warnings, missing_docs, rust_2018_idioms, unused_qualifications, unused_results, unreachable_pub)]
#![deny(clippy::all, clippy::pedantic, clippy::nursery)]

#[allow(dead_code, non_camel_case_types, non_upper_case_globals, unused_macros)]
#[allow(clippy::redundant_pub_crate)]
#[macro_use]
mod shadows {
    macro_rules! shadow_macros {
        ($($name:ident)*) => { $(macro_rules! $name { () => {}; })* };
    }
    shadow_macros!(concat stringify line column module_path compile_error matches panic unreachable assert);

    macro_rules! shadow_types {
        ($($name:ident)*) => { $(pub(crate) struct $name;)* };
    }
    shadow_types!(Option Some None Result Ok Err Default Sized Schema Decode Encode Shape Rule Slot bool str usize u8);

    pub(crate) mod core {}
    pub(crate) mod std {}
    pub(crate) mod toolschema {}
}

use ::core::{option, primitive, result};
use ::renamed::{Call, Tool as _, Toolbox as _};
#[allow(unused_imports, clippy::wildcard_imports)]
use shadows::*;

const fn even(number: i32) -> result::Result<(), &'static primitive::str> {
    if number % 2 == 0 { result::Result::Ok(()) } else { result::Result::Err("odd") }
}

::renamed::impl_tool! {
    /// Draws.
    #[derive(Debug)]
    #[schema(rename_all = "camelCase", read_only)]
    struct Draw<'a> {
        /// What to call it.
        #[schema(pattern = "^[a-z]+$", default = "line", examples = ["dot"])]
        short_name: &'a primitive::str,
        #[schema(min = -10, max = 5_000_000_000, default = 1)]
        width: i64,
        #[schema(check = |number: &i32| even(*number))]
        count: option::Option<i32>,
        #[schema(items(multiple_of = 0.5), unique_items, default = [-0.5, 1])]
        point: [f32; 2],
        #[schema(parse)]
        peer: option::Option<::core::net::SocketAddr>,
        #[schema(flatten)]
        style: Style,
        figure: Figure<Size>,
        #[schema(skip)]
        cache: u16,
    }

    #[derive(Debug, Default)]
    #[schema(default)]
    #[must_use]
    struct Style {
        #[schema(skip_if = |weight| *weight == 0)]
        weight: u16,
        color: Color,
    }

    #[derive(Debug, Default)]
    #[repr(u16)]
    #[forbid(dead_code)]
    enum Color { #[default] Red, #[cfg(any())] Gone, Blue }

    #[derive(Debug)]
    #[schema(tag = "kind", content = "data")]
    enum Figure<T> { Dot, Circle(T), Box(T, T), Text { size: T } }

    #[derive(Debug)]
    struct Size(#[schema(enum_values = [1, 2])] u16);

    struct Clear;
}

struct Canvas(u16);

const fn draw<'a>(canvas: &mut Canvas, draw: Draw<'a>) -> Draw<'a> {
    canvas.0 += draw.cache + 1;
    draw
}

const fn clear(_: Clear) {}

#[allow(clippy::trivially_copy_pass_by_ref)]
const fn visible(tool: &::renamed::toolbox::Descriptor, (): &()) -> primitive::bool {
    !tool.name.is_empty()
}

::renamed::toolbox! { struct Inner { #[tool(name = "wipe", destructive)] clear } }

::renamed::toolbox! {
    #[toolbox(visible = visible)]
    struct Tools(state: &mut Canvas) { draw, ..Inner }
}

fn main() {
    const PROMPT: &primitive::str = ::renamed::concat_str!("Use ", Draw::NAME);
    let call = Call::new("draw", r#"{"figure": {"data": [1, 2], "kind": "Box"}, "color": "Blue"}"#);
    ::core::assert_eq!(
        Tools::call(&mut Canvas(0), call).text(),
        r#"{"shortName":"line","width":1,"point":[-0.5,1.0],"color":"Blue","figure":{"kind":"Box","data":[1,2]}}"#
    );
    ::core::assert_eq!((PROMPT, Tools::NAMES), ("Use draw", &["draw", "wipe"] as &[_]));
    ::core::assert!(Tools::OPENAI_STRICT_TOOLS.contains(Draw::OPENAI_STRICT_TOOL));
}
