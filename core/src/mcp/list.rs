//! A page of the tool list, as a slice of the constant.

use crate::json::{JsonStr, MAX_DEPTH, Reader, scan};

/// A toolbox's constants.
pub(super) struct Catalog {
    /// The JSON array of entries.
    list: &'static str,
    names: &'static [&'static str],
    /// An empty page with the longest cursor.
    pub widest_frame: Page,
}

/// In a string with a mark for each tool, the mark of one that the caller may not see.
pub(super) const HIDDEN: &str = "0";
pub(super) const SHOWN: &str = "1";

#[derive(Clone, Copy, Debug)]
pub(super) struct Page {
    /// Entries with commas between them. The first and the last are not hidden.
    pub entries: &'static str,
    /// The index of the first.
    pub first: usize,
    /// The name of the tool that starts the next page, which serves as its cursor; empty on the last page.
    pub next: &'static str,
}

impl Catalog {
    pub const fn new(list: &'static str, names: &'static [&'static str]) -> Self {
        let (mut next, mut rest) = ("", names);
        while let [name, tail @ ..] = rest {
            (next, rest) = (if name.len() > next.len() { *name } else { next }, tail);
        }
        Self { list, names, widest_frame: Page { entries: "", first: 0, next } }
    }

    #[inline]
    pub fn whole(&self) -> Page {
        Page { entries: scan::slice(self.list, 1, self.list.len() - 1), first: 0, next: "" }
    }

    /// As many entries as fit in `room` bytes, and at least one. `None` if the cursor is unknown.
    pub fn page(&self, cursor: Option<JsonStr<'_>>, room: usize, marks: &str) -> Option<Page> {
        let entries = self.whole().entries;
        if cursor.is_none() && entries.len() <= room && marks.is_empty() {
            return Some(self.whole());
        }
        let mut page = Page { entries: "", first: 0, next: "" };
        let (mut rest, mut start, mut used) = (entries, None, 0);
        for (index, name) in self.names.iter().enumerate() {
            let at = entries.len() - rest.len();
            let entry = take_entry(&mut rest);
            if is_hidden(marks, index) || (start.is_none() && cursor.is_some_and(|cursor| cursor != *name)) {
                continue;
            }
            used += entry.len();
            if start.is_none() {
                page.first = index;
            } else if used > room {
                page.next = name;
                break;
            }
            page.entries = scan::slice(entries, *start.get_or_insert(at), at + entry.len());
            used += ",".len();
        }
        (start.is_some() || cursor.is_none()).then_some(page)
    }
}

pub(super) fn is_hidden(marks: &str, index: usize) -> bool {
    marks.as_bytes().get(index) == HIDDEN.as_bytes().first()
}

/// Takes an entry, and the comma after it, off the front.
pub(super) fn take_entry(entries: &mut &'static str) -> &'static str {
    let entry = Reader::new(entries).skip(MAX_DEPTH).map_or(*entries, |entry| entry.text);
    *entries = scan::slice(entries, entry.len() + 1, entries.len());
    entry
}
