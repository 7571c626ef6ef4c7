//! Size needs no `recursion_limit`.

use std::process::Command;

use toolschema_tests::scratch::Scratch;

use crate::repeat;

#[test]
fn hundreds_of_fields_variants_doc_lines_and_items() {
    let docs = repeat(300, "/// Line $.");
    let fields = repeat(200, "/// Field $.\n#[schema(min = 1, default = 1)] f$: u8,");
    let unusual = repeat(
        200,
        "/// Field $.\n#[clippy::a$] #[forbid(unused)] #[cfg_attr(false, b)] #[schema(default)] f$: u8,",
    );
    let variants = repeat(
        200,
        "#[rust_analyzer::a] #[doc(alias = \"a$\")] V$ { #[deprecated] #[schema(max = 9)] a: u8 },",
    );
    let names = repeat(300, "/// Name $.\nN$,");
    let items = repeat(150, "struct Braced$ { a: Newtype$ } struct Newtype$(u8);");
    let generics = repeat(20, "struct Generic$<T: Send> { a: T }");
    let source = format!(
        r##"#![allow(warnings)]
        use toolschema::*;
        impl_tool! {{ {docs} struct Wide {{ {docs} first: Option<u8>, {fields} }} }}
        impl_tool! {{ {docs} #[non_exhaustive] struct Unusual {{ {unusual} }} }}
        impl_tool! {{ #[schema(tag = "t")] enum Variants {{ {variants} }} enum Names {{ {names} }} }}
        impl_tool! {{ {items} }}
        impl_tool! {{ {generics} }}
        fn main() {{
            assert_eq!(Wide::DESCRIPTION.lines().count(), 300);
            assert_eq!(Wide::SCHEMA.matches("\"minimum\":1,").count(), 200);
            assert_eq!(Unusual::SCHEMA.matches("Field ").count(), 200);
            let wide: Wide = from_str(r#"{{"f199": 2, "f0": 3}}"#).unwrap();
            assert_eq!((wide.f0, wide.f100, wide.f199), (3, 1, 2));
            assert!(matches!(from_str(r#"{{"a": 1, "t": "V199"}}"#), Ok(Variants::V199 {{ a: 1 }})));
            assert_eq!(to_string(&from_str::<Names>("\"N299\"").unwrap()).unwrap(), "\"N299\"");
            assert_eq!(from_str::<Generic19<Braced149>>(r#"{{"a": {{"a": 7}}}}"#).unwrap().a.a.0, 7);
        }}"##
    );
    let scratch = Scratch::new("large_items", &["std"], "");
    scratch.write("src/main.rs", &source);
    assert!(Command::new(scratch.build()).status().unwrap().success());
}
