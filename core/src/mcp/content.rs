//! Results that are more than text or a value: images, audio and resources.
//!
//! A handler returns one block, or several in [`Content`]. Their fields take borrowed or owned data.
//!
//! ```
//! use toolschema::mcp::content::{Content, Image};
//! use toolschema::toolbox::Respond;
//!
//! fn snapshot(frame: &[u8; 3]) -> impl Respond {
//!     Content(("The front door", Image { data: frame, mime_type: "image/png" }))
//! }
//!
//! toolschema::toolbox! { struct Camera(state: &[u8; 3]) { snapshot } }
//! ```
//!
//! A client whose revision lacks audio or links gets a text block in their place.

use crate::json::{Writer, as_text};
use crate::shape::Shape;
use crate::toolbox::{Media, Reply, Respond, Status};

/// Any number of blocks: a tuple, an array, a slice, a `Vec` or an `Option` of them. A string is a text block.
#[derive(Clone, Copy, Debug)]
pub struct Content<B>(pub B);

/// An image.
#[derive(Clone, Copy, Debug)]
pub struct Image<D, M = &'static str> {
    /// The file's bytes.
    pub data: D,
    /// Such as `image/png`.
    pub mime_type: M,
}

/// A sound.
#[derive(Clone, Copy, Debug)]
pub struct Audio<D, M = &'static str> {
    /// The file's bytes.
    pub data: D,
    /// Such as `audio/wav`.
    pub mime_type: M,
}

/// A text file, sent whole.
#[derive(Clone, Copy, Debug)]
pub struct TextResource<U, T, M = &'static str> {
    /// What names it.
    pub uri: U,
    /// Its text.
    pub text: T,
    /// Such as `text/csv`.
    pub mime_type: M,
}

/// A binary file, sent whole.
#[derive(Clone, Copy, Debug)]
pub struct BlobResource<U, D, M = &'static str> {
    /// What names it.
    pub uri: U,
    /// Its bytes.
    pub data: D,
    /// Such as `application/pdf`.
    pub mime_type: M,
}

/// A pointer to something that the client may fetch.
#[derive(Clone, Copy, Debug)]
pub struct ResourceLink<U, N> {
    /// Where it is.
    pub uri: U,
    /// What to call it.
    pub name: N,
}

/// What [`Content`] can hold. Use `Vec<Box<dyn Block>>` for a mix that is chosen at run time.
pub trait Block {
    /// Adds its blocks to the result.
    fn add_to(&self, blocks: &mut Blocks<'_, '_>);
}

/// The blocks of a result that is being written.
pub struct Blocks<'w, 'b> {
    writer: &'w mut Writer<'b>,
    media: Media,
    separator: &'static str,
}

impl<'b> Blocks<'_, 'b> {
    fn open(&mut self, kind: &str) -> &mut Writer<'b> {
        self.writer.raw(core::mem::replace(&mut self.separator, ",")).raw(r#"{"type":""#).raw(kind).raw("\",")
    }

    fn text(&mut self, parts: &[&str]) {
        let writer = self.open("text").raw(r#""text":""#);
        parts.iter().fold(writer, |writer, part| writer.escaped(part)).raw("\"}");
    }

    fn file(&mut self, kind: &str, data: &[u8], mime_type: &str) {
        base64(self.open(kind).raw(r#""mimeType":"#).string(mime_type).raw(r#","data":"#), data).raw("}");
    }

    fn resource(&mut self, uri: &str, mime_type: &str) -> &mut Writer<'b> {
        self.open("resource")
            .raw(r#""resource":{"uri":"#)
            .string(uri)
            .raw(r#","mimeType":"#)
            .string(mime_type)
    }
}

/// Writes `data` as a JSON string of Base64.
fn base64<'w, 'b>(writer: &'w mut Writer<'b>, data: &[u8]) -> &'w mut Writer<'b> {
    const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const GROUPS: usize = if crate::SMALL { 4 } else { 256 };
    let spell = |[a, b, c]: [u8; 3]| {
        let bits = u32::from_be_bytes([0, a, b, c]) as usize;
        [bits >> 18, bits >> 12, bits >> 6, bits].map(|digit| ALPHABET[digit & 63])
    };
    let (whole, rest) = data.as_chunks();
    let mut text = [[0; 4]; GROUPS];
    writer.raw("\"");
    for groups in whole.chunks(GROUPS) {
        text.iter_mut().zip(groups).for_each(|(place, group)| *place = spell(*group));
        writer.raw(as_text(text.as_flattened(), 4 * groups.len()));
    }
    match *rest {
        [a] => writer.raw(as_text(&spell([a, 0, 0]), 2)).raw("==\""),
        [a, b] => writer.raw(as_text(&spell([a, b, 0]), 3)).raw("=\""),
        _ => writer.raw("\""),
    }
}

impl<D: AsRef<[u8]>, M: AsRef<str>> Block for Image<D, M> {
    fn add_to(&self, blocks: &mut Blocks<'_, '_>) {
        blocks.file("image", self.data.as_ref(), self.mime_type.as_ref());
    }
}

impl<D: AsRef<[u8]>, M: AsRef<str>> Block for Audio<D, M> {
    fn add_to(&self, blocks: &mut Blocks<'_, '_>) {
        if blocks.media.audio {
            blocks.file("audio", self.data.as_ref(), self.mime_type.as_ref());
        } else {
            blocks.text(&[
                "(",
                self.mime_type.as_ref(),
                " left out: this version of MCP cannot carry audio)",
            ]);
        }
    }
}

impl<U: AsRef<str>, T: AsRef<str>, M: AsRef<str>> Block for TextResource<U, T, M> {
    fn add_to(&self, blocks: &mut Blocks<'_, '_>) {
        let writer = blocks.resource(self.uri.as_ref(), self.mime_type.as_ref());
        writer.raw(r#","text":"#).string(self.text.as_ref()).raw("}}");
    }
}

impl<U: AsRef<str>, D: AsRef<[u8]>, M: AsRef<str>> Block for BlobResource<U, D, M> {
    fn add_to(&self, blocks: &mut Blocks<'_, '_>) {
        let writer = blocks.resource(self.uri.as_ref(), self.mime_type.as_ref());
        base64(writer.raw(r#","blob":"#), self.data.as_ref()).raw("}}");
    }
}

impl<U: AsRef<str>, N: AsRef<str>> Block for ResourceLink<U, N> {
    fn add_to(&self, blocks: &mut Blocks<'_, '_>) {
        let (uri, name) = (self.uri.as_ref(), self.name.as_ref());
        if blocks.media.links {
            blocks
                .open("resource_link")
                .raw(r#""uri":"#)
                .string(uri)
                .raw(r#","name":"#)
                .string(name)
                .raw("}");
        } else {
            blocks.text(&[name, ": ", uri]);
        }
    }
}

impl Block for str {
    fn add_to(&self, blocks: &mut Blocks<'_, '_>) {
        blocks.text(&[self]);
    }
}

impl<B: Block> Block for [B] {
    fn add_to(&self, blocks: &mut Blocks<'_, '_>) {
        self.iter().for_each(|block| block.add_to(blocks));
    }
}

/// Types that hold a block or a slice of them.
macro_rules! holders {
    ($($(#[$cfg:meta])? [$($generics:tt)*] $holder:ty => $view:expr;)*) => {$(
        $(#[$cfg])?
        impl<$($generics)*> Block for $holder {
            fn add_to(&self, blocks: &mut Blocks<'_, '_>) {
                Block::add_to($view(self), blocks);
            }
        }
    )*};
}

holders! {
    [B: Block + ?Sized] &B => core::ops::Deref::deref;
    [B: Block, const N: usize] [B; N] => Self::as_slice;
    [B: Block] Option<B> => Self::as_slice;
    #[cfg(feature = "alloc")] [] alloc::string::String => Self::as_str;
    #[cfg(feature = "alloc")] [B: Block] alloc::vec::Vec<B> => Self::as_slice;
    #[cfg(feature = "alloc")] [B: Block + ?Sized] alloc::boxed::Box<B> => core::ops::Deref::deref;
}

macro_rules! tuples {
    ($([$($block:ident $index:tt)*])*) => {$(
        impl<$($block: Block),*> Block for ($($block,)*) {
            fn add_to(&self, blocks: &mut Blocks<'_, '_>) {
                $(self.$index.add_to(blocks);)*
            }
        }
    )*};
}

tuples!([A 0 B 1] [A 0 B 1 C 2] [A 0 B 1 C 2 D 3] [A 0 B 1 C 2 D 3 E 4] [A 0 B 1 C 2 D 3 E 4 F 5]);

impl<B: Block> Block for Content<B> {
    fn add_to(&self, blocks: &mut Blocks<'_, '_>) {
        self.0.add_to(blocks);
    }
}

fn respond(block: &dyn Block, reply: &mut Reply<'_>) {
    let media = reply.media;
    reply.write(Status::Content, |writer| {
        block.add_to(&mut Blocks { writer: writer.raw("["), media, separator: "" });
        writer.raw("]");
        Ok::<(), &str>(())
    });
}

macro_rules! results {
    ($($name:ident<$($parameter:ident),*>)*) => {$(
        impl<$($parameter),*> Respond for $name<$($parameter),*>
        where
            Self: Block,
        {
            const OUTPUT: Option<&'static Shape> = None;

            fn respond(self, reply: &mut Reply<'_>) {
                respond(&self, reply);
            }
        }
    )*};
}

results!(Content<B> Image<D, M> Audio<D, M> TextResource<U, T, M> BlobResource<U, D, M> ResourceLink<U, N>);
